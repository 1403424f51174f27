const page = document.getElementById("api-docs");

document.documentElement.classList.add("dark-mode");
window.SwaggerUIBundle({
  domNode: page,
  url: page.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  // By default it would send the schema's address to swagger.io.
  validatorUrl: null,
});
