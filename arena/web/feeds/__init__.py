"""What other programs read: the podcast, oEmbed, the sitemap, and a match's video files."""
