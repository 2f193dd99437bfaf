// A line chart in SVG. Its legend shows the value of each line under the pointer.

import { div, span } from "./dom.js";

/**
 * The points of a line, from left to right.
 * @typedef {[x: number, y: number][]} Points
 */

/**
 * One line of a chart, whose `colour` picks a CSS class from `series0` to `series9`.
 * @typedef {{name: string, points: Points, colour: number}} Series
 */

const MARGIN = { left: 52, right: 14, top: 8, bottom: 22 };

/**
 * Makes an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 */
function makeSvg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * Returns evenly spaced round numbers that span an axis, in about five steps.
 * @param {number} low
 * @param {number} high
 * @param {number} minStep
 */
function axisTicks(low, high, minStep = 0) {
  const roughStep = Math.max((high - low) / 5 || 1, minStep);
  const power = 10 ** Math.floor(Math.log10(roughStep));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= roughStep) ?? 10);
  const first = Math.floor(low / step);
  const stepCount = Math.max(1, Math.ceil(high / step - 1e-9) - first);
  return Array.from({ length: stepCount + 1 }, (_, index) => (first + index) * step);
}

/**
 * Makes a line chart that redraws itself to fit its container.
 * @param {Series[]} allSeries
 * @param {string} label describes the chart for a screen reader
 * @param {{inPercent?: boolean}} options in percent, both axes run from 0 to 100
 */
export function makeChart(allSeries, label, { inPercent = false } = {}) {
  const allPoints = allSeries.flatMap((series) => series.points);
  const maxX = inPercent ? 100 : Math.max(...allPoints.map(([x]) => x));
  const yValues = inPercent ? [100] : allPoints.map(([, y]) => y);
  const yTicks = axisTicks(Math.min(0, ...yValues), Math.max(0, ...yValues));
  const [minY, maxY] = [yTicks[0], yTicks[yTicks.length - 1]];
  const formatValue = (/** @type {number} */ value) =>
    value.toLocaleString("en", { maximumFractionDigits: 2 }) + (inPercent ? "%" : "");

  const plot = Object.assign(div("plot"), { role: "img", ariaLabel: label });
  const readouts = allSeries.map(() => span("bold"));
  const legendItems = allSeries.map((series, index) =>
    span(`series-label series${series.colour}`, series.name, " ", readouts[index]),
  );

  const drawPlot = () => {
    const width = plot.clientWidth - MARGIN.left - MARGIN.right;
    const height = plot.clientHeight - MARGIN.top - MARGIN.bottom;
    if (width <= 0) return;
    const scaleX = (/** @type {number} */ x) => MARGIN.left + (width * x) / maxX;
    const scaleY = (/** @type {number} */ y) => MARGIN.top + (height * (maxY - y)) / (maxY - minY);
    const svg = makeSvg("svg", {});
    for (const tick of yTicks) {
      const y = scaleY(tick);
      const ends = { x1: scaleX(0), x2: scaleX(maxX), y1: y, y2: y };
      svg.append(
        makeSvg("line", { ...ends, class: tick ? "gridline" : "gridline strong" }),
        makeSvg("text", { x: scaleX(0) - 6, y: y + 4, class: "y-label" }, formatValue(tick)),
      );
    }
    for (const tick of axisTicks(0, maxX, 1).filter((x) => x <= maxX)) {
      svg.append(makeSvg("text", { x: scaleX(tick), y: scaleY(minY) + 16 }, formatValue(tick)));
    }
    for (const series of allSeries.toReversed()) {
      const points = series.points.map(([x, y]) => `${scaleX(x)},${scaleY(y)}`).join(" ");
      svg.append(makeSvg("polyline", { points, class: `series${series.colour}` }));
    }
    const cursor = makeSvg("path", { class: "gridline strong" });
    svg.append(cursor);
    plot.replaceChildren(svg);

    plot.onpointermove = (event) => {
      const share = (event.clientX - plot.getBoundingClientRect().left - MARGIN.left) / width;
      const cursorX = maxX * Math.min(1, Math.max(0, share));
      cursor.setAttribute("d", `M${scaleX(cursorX)} ${MARGIN.top}v${height}`);
      allSeries.forEach(({ points }, index) => {
        readouts[index].textContent = formatValue(points.findLast(([x]) => x <= cursorX)?.[1] ?? 0);
      });
    };
    plot.onpointerleave = () => {
      cursor.removeAttribute("d");
      for (const readout of readouts) readout.replaceChildren();
    };
  };
  new ResizeObserver(drawPlot).observe(plot);
  return div("chart", plot, div("chart-legend", ...legendItems));
}
