// Tells the user of a browser that is too old. This is no module, so that any browser can run it.

if (!("toSpliced" in [] && window.CSS && CSS.supports("color", "light-dark(red, red)"))) {
  document.documentElement.className = "too-old";
}
