// A still picture of a figure's lines and points, to stand where plotly.js hasn't come yet.
// A figure may come from an address, so only numbers and escaped text reach the markup.

const DASHES = { dot: "3 3", dash: "9 9" };
const GLYPHS = { circle: "●", diamond: "◆", star: "★", x: "✖" };

export const escaped = (text) => String(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const colour = (text) => (/^(#\w+|rgba?\([\d., ]+\))$/.test(text) ? text : "none");
const share = (value, [low, high]) => Number(((100 * (value - low)) / (high - low)).toFixed(2));

function ticks({ range: [low, high], tickvals, ticktext, dtick, ticksuffix = "" }, most = 7) {
  const power = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = dtick ?? [1, 2, 5, 10].map((digit) => digit * power).find((size) => size >= (high - low) / most);
  const even = Array.from({ length: 12 }, (_, n) => Number(((Math.ceil(low / step) + n) * step).toPrecision(9)));
  return (tickvals ?? even)
    .map((value, n) => [share(value, [low, high]), escaped(ticktext?.[n] ?? value + ticksuffix)])
    .filter(([place]) => place >= 0 && place <= 100);
}

function path({ points, line = {}, fill, fillcolor }) {
  const isStepped = line.shape === "hv";
  const steps = points.map((point, n) => {
    if (!point) return "";
    const [x, y] = point;
    return !points[n - 1] ? `M${x} ${y}` : isStepped ? `H${x}V${y}` : `L${x} ${y}`;
  });
  return `<path d="${steps.join("")}" fill="${fill === "toself" ? colour(fillcolor) : "none"}"
    stroke="${colour(line.color)}" stroke-width="${Number(line.width ?? 0)}"
    stroke-dasharray="${escaped(DASHES[line.dash] ?? 0)}" vector-effect="non-scaling-stroke"/>`;
}

function marks({ points, marker, mode }) {
  if (!mode?.includes("markers")) return [];
  const look = `fill="${colour(marker.color)}" font-size="${1.4 * marker.size || 12}"`;
  const glyph = escaped(GLYPHS[marker.symbol] ?? GLYPHS.circle);
  return points.filter(Boolean).map(([x, y]) => `<text x="${x}%" y="${y}%" ${look}>${glyph}</text>`);
}

export function swatch({ fillcolor, line, marker }) {
  if (fillcolor) return `<i class="sl-patch" style="background:${colour(fillcolor)}"></i>`;
  if (line) return `<i class="sl-stroke" style="border-top:3px ${{ dot: "dotted", dash: "dashed" }[line.dash] ?? "solid"} ${colour(line.color)}"></i>`;
  return `<i style="color:${colour(marker?.color)}">${escaped(GLYPHS[marker?.symbol] ?? GLYPHS.circle)}</i>`;
}

// Gives nothing for a figure that is more than lines and points on plain axes.
export function sketch({ data, layout: { xaxis, yaxis } }) {
  const isPlain = [xaxis, yaxis].every((axis) => axis?.range && !axis.type);
  if (!isPlain || data.some(({ type }) => type !== "scatter")) return "";
  const downward = [...yaxis.range].reverse();
  const placed = (x, y) => x !== null && y !== null && [share(x, xaxis.range), share(y, downward)];
  const traces = data.map((trace) => ({ ...trace, points: trace.x.map((x, n) => placed(x, trace.y[n])) }));
  const unit = `<tspan> ${escaped(xaxis.title?.text?.match(/\((.*)\)/)?.[1] ?? "")}</tspan>`; // for a low curve
  const parts = [
    ticks(xaxis).map(([x, label], n) => `<line x1="${x}%" x2="${x}%" y2="100%"/><text x="${x}%" y="100%" dy="9">${label}${n ? "" : unit}</text>`),
    ticks(yaxis, 5).map(
      ([y, label]) => `<line y1="${100 - y}%" y2="${100 - y}%" x2="100%"/>
        <text y="${100 - y}%" x="-2" text-anchor="end">${label}</text>`,
    ),
    `<svg viewBox="0 0 100 100" preserveAspectRatio="none">${traces.map(path).join("")}</svg>`,
    traces.flatMap(marks),
    `<text x="50%" y="100%" dy="33" class="sl-axis">${escaped(xaxis.title?.text ?? "")}</text>`,
    `<svg y="50%" overflow="visible">
      <text transform="translate(-48) rotate(-90)" class="sl-axis">${escaped(yaxis.title?.text ?? "")}</text></svg>`,
  ];
  return `<svg class="sl-sketch" aria-hidden="true">${parts.flat().join("")}</svg>`;
}
