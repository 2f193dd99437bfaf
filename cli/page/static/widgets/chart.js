// Lines on two axes. Pointing at them reads their values off, in the legend.

import { div, span } from "./dom.js";

/** @typedef {[x: number, y: number][]} Points from left to right */
/** @typedef {{name: string, points: Points, colour: number}} Series */

const MARGIN = { left: 52, right: 14, top: 8, bottom: 22 };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} text */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** Round numbers that span the two. @param {number} low @param {number} high @param {number} least step */
function ticks(low, high, least = 0) {
  const rough = Math.max((high - low) / 5 || 1, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((own) => own * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step - 1e-9) - first);
  return Array.from({ length: count + 1 }, (_, at) => (first + at) * step);
}

/**
 * @param {Series[]} series
 * @param {string} label says what it shows, for those who cannot see it
 * @param {boolean} inPercent both axes then run from 0 to 100
 */
export function chart(series, label, inPercent = false) {
  const all = series.flatMap((own) => own.points);
  const right = inPercent ? 100 : Math.max(...all.map(([x]) => x));
  const heights = inPercent ? [100] : all.map(([, y]) => y);
  const levels = ticks(Math.min(0, ...heights), Math.max(0, ...heights));
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  /** @param {number} value */
  const words = (value) =>
    value.toLocaleString("en", { maximumFractionDigits: 2 }) + "%".repeat(+inPercent);

  const plot = Object.assign(div("plot"), { role: "img", ariaLabel: label });
  const readings = series.map(() => span("bold"));
  const keys = series.map((own, at) =>
    span(`key series${own.colour}`, own.name, " ", readings[at]),
  );

  const draw = () => {
    const width = plot.clientWidth - MARGIN.left - MARGIN.right;
    const height = plot.clientHeight - MARGIN.top - MARGIN.bottom;
    if (width <= 0) return;
    const across = (/** @type {number} */ x) => MARGIN.left + (width * x) / right;
    const up = (/** @type {number} */ y) => MARGIN.top + (height * (top - y)) / (top - bottom);
    const picture = shape("svg", {});
    for (const level of levels) {
      const y = up(level);
      const rule = { x1: across(0), x2: across(right), y1: y, y2: y };
      picture.append(shape("line", { ...rule, class: level ? "rule" : "rule zero" }));
      picture.append(shape("text", { x: across(0) - 6, y: y + 4, class: "side" }, words(level)));
    }
    for (const x of ticks(0, right, 1).filter((own) => own <= right)) {
      picture.append(shape("text", { x: across(x), y: up(bottom) + 16 }, words(x)));
    }
    for (const own of series.toReversed()) {
      const points = own.points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ");
      picture.append(shape("polyline", { points, class: `series${own.colour}` }));
    }
    const cursor = shape("path", { class: "rule zero" });
    picture.append(cursor);
    plot.replaceChildren(picture);

    plot.onpointermove = (event) => {
      const share = (event.clientX - plot.getBoundingClientRect().left - MARGIN.left) / width;
      const x = right * Math.min(1, Math.max(0, share));
      cursor.setAttribute("d", `M${across(x)} ${MARGIN.top}v${height}`);
      series.forEach(({ points }, at) => {
        readings[at].textContent = words(points.findLast((point) => point[0] <= x)?.[1] ?? 0);
      });
    };
    plot.onpointerleave = () => {
      cursor.removeAttribute("d");
      for (const own of readings) own.replaceChildren();
    };
  };
  new ResizeObserver(draw).observe(plot);
  return div("chart", plot, div("keys", ...keys));
}
