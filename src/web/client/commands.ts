import { commandText, splitCommands, type CommandTemplate } from '../../report/commands.js';
import { h, type Child } from './dom.js';

/** A message, with each command in it marked for `completeCommands`. */
export const prose = (message: string): Child =>
  splitCommands(message).map((part) =>
    typeof part === 'string' ? part : h('code', { 'data-command': part.join(' ') }),
  );

/** Writes out each marked command so that it runs as shown. */
export function completeCommands(within: Element, template: CommandTemplate): void {
  for (const code of within.querySelectorAll<HTMLElement>('[data-command]'))
    code.replaceChildren(commandText(template, code.dataset.command?.split(' ') ?? []));
}
