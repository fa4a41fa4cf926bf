import fs from 'node:fs';
import { expect, test } from 'vitest';
import { jsonSchemas } from '../../src/features/json-schemas.js';
import { loadConfig } from '../../src/config/load.js';
import { PROJECT, Scratch } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';

test('an absent, empty or commented configuration gives the defaults', () => {
  const defaults = { signalFloor: 2, grace: 30_000, stopGrace: 180_000, stallAfter: 3_600_000, chainWithin: 900_000 };
  for (const files of [{}, { 'a7sus4.yaml': '' }, { 'a7sus4.yaml': '# Nothing yet.\ngrace:\n' }]) {
    expect(loadConfig(new Scratch(files).place)).toMatchObject(defaults);
  }
});

test("the root's configuration comes before the home's", () => {
  const team = new Scratch({ '../home/a7sus4.yaml': 'grace: 1s' });
  const place = { root: team.root, home: team.path('../home') };
  expect(loadConfig(place).grace).toBe(1000);
  team.write({ 'a7sus4.yaml': 'grace: 2s' });
  expect(loadConfig(place).grace).toBe(2000);
});

test.each([
  ['stalAfter: 1h', /unknown key "stalAfter".*stallAfter/],
  ['notify: { comand: [x] }', /notify: unknown key "comand"/],
  ['grace: soon', /grace: "soon" is no duration/],
  ['grace: 30', /grace: "30" is no duration.*30s/],
  ['signalFloor: many', /signalFloor: expected a whole number/],
  ['belowFloor: maybe', /belowFloor: expected one of refuse, degrade/],
  ['notify: { command: ./page.sh --now }', /notify\.command: expected a list/],
  ['layouts: [dispach]', /no layout "dispach".*dispatch/],
  ['layouts: [gone.yaml]', /no file .*gone\.yaml/],
  ['layouts: [dispatch, dispatch]', /Two layouts are named "dispatch"/],
  ['layouts: [{ name: x }]', /layouts\[1\]\.briefs: /],
  ['layouts: [{ name: x, briefs: [{ path: a/<id>.md, stared: true }] }]', /briefs\[1\]: unknown key "stared"/],
  ['layouts: [{ name: x, briefs: ../<id>.md }]', /inside the root/],
  ['layouts: [{ name: x, briefs: tasks/*.md }]', /tasks\/\*\.md.*<id>/],
  ['layouts: [{ name: x, briefs: a/<id>.md, claim: reply }]', /claim: .*needs replies/],
  ['layouts: [{ name: x, briefs: a/<id>.md, fields: { owner: to } }]', /fields.*"owner"/],
  ['layouts: [dispa', /a7sus4\.yaml: /],
])('%s is refused by name', async (yaml, says) => {
  await expect(new Scenario({ 'a7sus4.yaml': yaml }).audit()).rejects.toThrow(says);
});

test('a bad webhook is refused without being repeated', () => {
  const load = () => loadConfig(new Scratch({ 'a7sus4.yaml': 'notify: { webhook: "hooks.example/s3cret" }' }).place);
  expect(load).toThrow(/notify\.webhook: expected an http/);
  expect(load).not.toThrow(/s3cret/);
});

test.each(Object.entries(jsonSchemas()))('the published %s schema is what the program checks', (name, schema) => {
  expect(
    JSON.parse(fs.readFileSync(`${PROJECT}/schemas/${name}.schema.json`, 'utf8')),
    'run scripts/generate.js',
  ).toEqual(schema);
});
