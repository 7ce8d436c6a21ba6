// The way from the table to the page for preparing, which needs the same token.

import { token } from "./server.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-prepare]")) location.assign(`/prepare#${token}`);
});
