"""What other programs read: the podcast, oEmbed and the sitemap."""
