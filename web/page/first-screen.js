// What the build put in the page.

export const root = document.querySelector(".swimlab");
export const sketches = [...root.querySelectorAll("swim-plot")].map((plot) => plot.innerHTML);
