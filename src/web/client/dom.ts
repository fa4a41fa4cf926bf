import { sanitize } from '../../report/blocks.js';

// Every element is made here, and a string becomes a text node or an attribute's value: nothing parses markup.

export type Child = Node | string | false | null | undefined | Child[];

type Attributes = Record<string, string | boolean | undefined> & {
  /** Only an address within the page, so that no audited text can become a link to elsewhere. */
  href?: `#${string}`;
};

function append(parent: Element, child: Child): void {
  if (Array.isArray(child)) for (const one of child) append(parent, one);
  else if (child) parent.append(typeof child === 'string' ? child.split('\n').map(sanitize).join('\n') : child);
}

export function h(
  tag: keyof HTMLElementTagNameMap | 'a7-chart',
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : value);
  append(element, children);
  return element;
}

function patchElement(old: Element, next: Element): void {
  // Whether a disclosure is open is the reader's choice.
  for (const name of old.getAttributeNames())
    if (name !== 'open' && !next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const value = 'value' in next && !(next instanceof HTMLOptionElement) ? next.value : undefined;
  // A chart draws its own content.
  if (old.localName !== 'a7-chart') patch(old, [...next.childNodes]);
  const isField = old instanceof HTMLInputElement || old instanceof HTMLSelectElement;
  if (isField && typeof value === 'string' && old !== document.activeElement) old.value = value;
}

/** Makes the children of `parent` like `next`, touching only what differs, so that focus, selection and typing survive. */
export function patch(parent: Element, next: readonly Node[]): void {
  const olds = [...parent.childNodes];
  for (const [index, node] of next.entries()) {
    const old = olds[index];
    if (!old) parent.append(node);
    else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName && old.id === node.id)
      patchElement(old, node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  }
  for (const old of olds.slice(next.length)) old.remove();
}
