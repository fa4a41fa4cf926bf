// A view is drawn after the browser would have restored the scroll position, so the page keeps the positions itself.
const positions = new Map<number, number>();

/** Names the present entry of the tab's history. */
function currentEntry(): number {
  if (typeof history.state !== 'number') history.replaceState(Math.random(), '');
  return history.state as number;
}

history.scrollRestoration = 'manual';
let entry = currentEntry();

/** Call it when the address has changed, before the view does. Returns where the reader had left the new entry, if anywhere. */
export function changeEntry(): number | undefined {
  positions.set(entry, scrollY);
  entry = currentEntry();
  return positions.get(entry);
}
