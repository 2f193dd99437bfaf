// The switch between light and dark. A choice is stored only if it differs from the system's.

import { byId } from "../widgets/dom.js";

/** Returns the browser's storage, or null if the user has blocked it. */
function storageIfAllowed() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** Applies the stored theme, and connects the button that switches it. */
export function startTheme() {
  const { style } = document.documentElement;
  const storage = storageIfAllowed();
  style.colorScheme = storage?.getItem("theme") ?? "";
  byId("theme").onclick = () => {
    const systemScheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || systemScheme) === "dark" ? "light" : "dark";
    storage?.setItem("theme", style.colorScheme === systemScheme ? "" : style.colorScheme);
  };
}
