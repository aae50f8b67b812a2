// Makes the page match new markup by changing only what differs, so that focus and drags go on.

const CONTROLS = "input, select, textarea";
// A button's class is only its look, which changes when it is chosen. It must keep the focus then.
const kindOf = (node) => (node.localName === "button" ? "" : (node.classList?.[0] ?? ""));
const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? kindOf(node)}`;

// `isBusy` picks out the controls that the user is still working, which keep their value.
export function morph(parent, source, isBusy) {
  const fresh = [...source.childNodes];
  const wanted = new Map();
  for (const key of fresh.map(keyOf)) wanted.set(key, (wanted.get(key) ?? 0) + 1);
  let old = parent.firstChild;
  const drop = () => {
    const gone = old;
    old = old.nextSibling;
    gone.remove();
  };
  for (const node of fresh) {
    const key = keyOf(node);
    while (old && !wanted.get(keyOf(old))) drop();
    if (old && keyOf(old) === key) {
      update(old, node, isBusy);
      old = old.nextSibling;
    } else parent.insertBefore(node, old);
    wanted.set(key, wanted.get(key) - 1);
  }
  while (old) drop();
}

// What a user enters isn't in the markup.
function hasSameEntries(old, fresh) {
  const [mine, theirs] = [old, fresh].map((node) => [node, ...node.querySelectorAll(CONTROLS)]);
  return mine.every(({ value, checked }, n) => value === theirs[n].value && checked === theirs[n].checked);
}

function update(old, fresh, isBusy) {
  if (!old.attributes) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.isEqualNode(fresh) && hasSameEntries(old, fresh)) return;
  const isControl = old.matches(CONTROLS);
  if (isControl && old.dataset.name === fresh.dataset.name && isBusy(old)) return;
  const { value, checked } = fresh;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.localName !== "swim-plot") morph(old, fresh, isBusy);
  if (isControl && old.value !== value) old.value = value;
  if (isControl) old.checked = checked;
}
