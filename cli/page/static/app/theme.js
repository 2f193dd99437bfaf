// The switch between light and dark. A choice is stored only if it differs from the system's.

import { byId } from "../widgets/dom.js";

/** Applies the stored theme, and connects the button that switches it. */
export function startTheme() {
  const { style } = document.documentElement;
  style.colorScheme = localStorage.getItem("theme") ?? "";
  byId("theme").onclick = () => {
    const systemScheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || systemScheme) === "dark" ? "light" : "dark";
    localStorage.setItem("theme", style.colorScheme === systemScheme ? "" : style.colorScheme);
  };
}
