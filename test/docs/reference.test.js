import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { jsonSchemas } from '../../src/features/json-schemas.js';
import { loadConfig } from '../../src/config/load.js';
import { PROJECT, Scratch } from '../support/scratch.js';

const page = (name) => fs.readFileSync(`${PROJECT}/docs/reference/${name}.md`, 'utf8');
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const rowsOf = (text) => captures(text, /^\| (`.*)\|$/gm).map((row) => row.split('|').map((cell) => cell.trim()));
const settings = rowsOf(page('configuration')).map(([key, usual]) => [key.replaceAll('`', ''), usual]);

const keysOf = ({ properties }) =>
  Object.entries(properties).flatMap(([key, value]) =>
    value.properties ? keysOf(value).map((inner) => `${key}.${inner}`) : key,
  );

test('the configuration page has every key, and no other', () => {
  expect(settings.map(([key]) => key).sort()).toEqual(keysOf(jsonSchemas().config).sort());
});

test('a configuration that states the documented defaults changes nothing', () => {
  const stated = {};
  for (const [key, usual] of settings.filter(([, usual]) => usual.startsWith('`'))) {
    const [outer, inner] = key.split('.');
    const value = parse(usual.replaceAll('`', ''));
    stated[outer] = inner ? { ...stated[outer], [inner]: value } : value;
  }
  expect(stated).toHaveProperty('notify.timeout');
  expect(loadConfig(new Scratch({ 'a7sus4.yaml': stringify(stated) }).place)).toEqual(loadConfig(new Scratch().place));
});

test('the commands page has every command with its arguments and flags, and no other', async () => {
  const team = new Scratch();
  // A command's section runs from its heading to the next heading of any level.
  const [shared, ...sections] = page('commands').split(/^### /m);
  const flagsOf = (text) => rowsOf(text).flatMap(([cell]) => captures(cell, /`(--[\w-]+)/g));
  const documented = sections.map((text) => [
    /^`(.*)`/.exec(text)[1].toLowerCase(),
    flagsOf(text.split(/^## /m)[0]).sort(),
  ]);

  const declared = [];
  for (const name of captures((await team.run('--help')).stdout, /^ {2}([a-z]+) \[options\]/gm)) {
    const { stdout } = await team.run(name, '--help');
    const usage = /^Usage: a7sus4 (.*)/.exec(stdout)[1].replace(/ \[options\]|[<>]/g, '');
    const flags = captures(stdout, /^ {2}(--[\w-]+)/gm).filter((flag) => !flagsOf(shared).includes(flag));
    declared.push([usage, flags.sort()]);
  }
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(declared));
});

test("the commands page has every variable of the auditor's own that its code reads", () => {
  const sources = fs
    .readdirSync(`${PROJECT}/src`, { recursive: true })
    .filter((name) => name.endsWith('.ts') && !/^(studio|demo\/agent)/.test(name))
    .map((name) => fs.readFileSync(`${PROJECT}/src/${name}`, 'utf8'));
  const variables = (text) => new Set(text.match(/\bA7_[A-Z]+\b/g));
  expect(variables(page('commands'))).toEqual(variables(sources.join('\n')));
});
