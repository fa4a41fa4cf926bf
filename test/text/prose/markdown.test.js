import { reads } from './table.js';

reads(
  'a path in any form',
  String.raw`
  Write it to **docs/a.md**. ==> docs/a.md
  Write it to *docs/a.md*. ==> docs/a.md
  Write it to "docs/My Plan.md". ==> docs/My Plan.md
  Write it to ´Meeting notes.md´. ==> Meeting notes.md
  Write it to [the plan](docs/a%20b.md). ==> docs/a b.md
  Write it to <docs/a.md>. ==> docs/a.md
  Write it to C:\work\shop\a.md. ==> C:\work\shop\a.md
  Write it to ~/notes/a.md ==> ~/notes/a.md
  Write it to docs/résumé.md. ==> docs/résumé.md
  Write it to docs/設計.md. ==> docs/設計.md
  Create a Dockerfile and .env.example. ==> Dockerfile; .env.example
  Write it to docs/My Plan.md.
  ~~Write it to docs/a.md.~~
  `,
);

reads(
  'labels, headings and lists',
  `
  Output file: out/a.md ==> out/a.md
  **Deliverable**: ´out/a.md´ ==> out/a.md
  Input: in/a.md⏎Output: out/a.md⏎Template: t/a.md ==> out/a.md
  Save to: out/a.md ==> out/a.md
  Worker output: out/a.md
  Audit report: out/a.md
  **File:** ´src/a.ts:40´ ==> label src/a.ts
  Find the cause, but make no changes.⏎⏎File: src/a.ts
  ## Deliverables⏎⏎- docs/a.md — the plan⏎- A risk list in docs/b.md⏎- Diagram: img/c.svg ==> docs/a.md; docs/b.md; img/c.svg
  ## Output⏎⏎´out/a.md´ ==> out/a.md
  ## Inputs⏎⏎- docs/a.md⏎⏎## Outputs⏎⏎- docs/b.md⏎⏎## Notes⏎⏎- docs/c.md ==> docs/b.md
  ## Deliverables⏎⏎- docs/a.md⏎- docs/b.md (optional)⏎- docs/c.md — only if it changed ==> docs/a.md
  ## Deliverables⏎⏎- docs/a.md⏎  - Template: docs/t.md⏎  - docs/u.md has the figures ==> docs/a.md
  ## Deliverables⏎⏎- A summary of docs/old.md
  Create the following files:⏎⏎1. src/a.ts⏎2. src/b.ts ==> src/a.ts; src/b.ts
  Files to modify:⏎- src/a.ts⏎⏎Files to delete:⏎- src/b.ts ==> update src/a.ts; remove src/b.ts
  Write a summary of these files:⏎- docs/a.md⏎- docs/b.md
  Write docs/a.md covering:⏎- src/a.ts⏎- src/b.ts ==> docs/a.md
  Do not:⏎- create docs/a.md⏎- edit src/a.ts
  If the build fails:⏎1. Write fail.md⏎⏎Then write out/a.md. ==> out/a.md
  The script must:⏎- read in.csv⏎- write out.csv
  Create tools/sum.py:⏎- Read in.csv⏎- Write the totals to out.csv ==> tools/sum.py
  ## Out of scope⏎⏎- Create docs/a.md⏎⏎## Task⏎⏎Create docs/b.md ==> docs/b.md
  ## Stretch goals⏎⏎Write docs/a.md.
  Write docs/a.md.⏎⏎## Progress⏎⏎- Add tests to tests/a.py ==> docs/a.md
  - [ ] Write docs/a.md⏎- [x] Update README.md ==> docs/a.md; update README.md
  | File | Action |⏎|---|---|⏎| src/a.ts | Create |⏎| src/b.ts | Modify |⏎| src/c.ts | Delete |⏎| src/d.ts | Read | ==> src/a.ts; update src/b.ts; remove src/c.ts
  | Input | Output |⏎|---|---|⏎| in/a.md | out/a.md | ==> out/a.md
  | Owner | Output |⏎|---|---|⏎| Ann | out/a.md |
  `,
);

reads(
  'wrapped, quoted and hidden text',
  `
  Study the cache and write your findings⏎to docs/a.md. ==> docs/a.md
  Write your findings to⏎docs/a.md ==> docs/a.md
  Please do not⏎write docs/a.md.
  Write your findings to:⏎⏎´docs/a.md´ ==> docs/a.md
  <TASK>⏎Write docs/a.md⏎</TASK> ==> docs/a.md
  > Write docs/a.md.
  <!-- Write docs/a.md. -->
  ~~~⏎Write docs/a.md.⏎~~~
  For example:⏎⏎Write docs/a.md.
  `,
);

reads(
  'whole briefs',
  `
  # Task 12⏎⏎## Context⏎The parser in src/parse.ts is slow; see perf/flame.svg.⏎⏎## Steps⏎1. Profile it.⏎2. Write the findings to perf/notes.md.⏎3. If you find a quick win, patch src/parse.ts. ==> perf/notes.md
  ### Expected outputs⏎⏎| Path | Description |⏎|--|--|⏎| ´out/a.json´ | raw data |⏎| ´out/b.md´ | summary | ==> out/a.json; out/b.md
  **Files to create**⏎⏎* ´src/a.ts´ – entry point⏎* ´src/b.ts´ – helpers, no side effects ==> src/a.ts; src/b.ts
  ## Files⏎- ´src/a.ts´ (new)⏎- ´src/b.ts´ (read-only) ==> label src/a.ts
  ## Acceptance criteria⏎- Running the CLI creates out.json⏎- docs/a.md explains the flag
  ## What I need from you⏎⏎1. A test plan, saved as qa/plan.md⏎2. A short reply ==> qa/plan.md
  ## Deliverables⏎⏎### 1. ´docs/a.md´⏎⏎An overview.⏎⏎### 2. ´docs/b.md´⏎⏎The details, drawn from docs/c.md. ==> docs/a.md; docs/b.md
  Pick one:⏎- Write docs/a.md⏎- Write docs/b.md
  ## Option A⏎Create src/a.ts.⏎## Option B⏎Create src/b.ts.
  ## For the reviewer (not you)⏎Write review.md.
  Other agents are handling these:⏎- Create docs/a.md
  Steps to reproduce:⏎1. Create empty.csv⏎2. Run the import
  When you are done:⏎- write out/r.md⏎- tell me ==> out/r.md
  If anything is unclear, stop. Write your question to q.md and wait.
  Check the index. If it is stale, rebuild it. Then write out/r.md. ==> out/r.md
  Build a CSV exporter.⏎⏎Requirements:⏎- Read rows from the database⏎- Write them to export.csv
  `,
);

reads(
  'briefs with several parts',
  `
  **Role:** analyst⏎**Read:** data/a.csv, data/b.csv⏎**Write:** out/a.md⏎**Deadline:** 17:00 ==> out/a.md
  ## Output format⏎⏎Write a JSON file to ´out/a.json´:⏎⏎´´´json⏎{"file": "b.md"}⏎´´´ ==> out/a.json
  ## Deliverables⏎1. **Report** (´out/a.md´): what you found in src/x.ts⏎2. **Patch** (´out/a.patch´) ==> out/a.md; out/a.patch
  Deliverables:⏎- [ ] ´docs/a.md´⏎- [ ] updated ´README.md´ ==> docs/a.md; update README.md
  ## Output⏎- Path: out/a.md⏎- Format: like docs/sample.md⏎- Audience: readers of README.md ==> out/a.md
  ## Do not touch⏎- src/a.ts⏎⏎## Create⏎- src/b.ts ==> src/b.ts
  Files you own:⏎- src/a.ts⏎- src/b.ts
  You may modify only these files:⏎- src/a.ts
  Propose a fix for each of these:⏎1. Remove the stub in src/a.ts⏎2. Create src/b.ts⏎⏎Write your plan to plan.md. ==> plan.md
  The previous agent produced:⏎- out/a.md
  Please write docs/a.md.⏎⏎---⏎Done. Wrote docs/a.md and added notes to docs/b.md. ==> docs/a.md
  ## Outputs of the previous step⏎- out/a.json
  `,
);

reads(
  'a file that is asked for empty',
  `
  Create an empty file src/index.css. ==> label src/index.css
  Create a placeholder docs/log.md. ==> label docs/log.md
  Create docs/log.md with only the headings, as a skeleton. ==> label docs/log.md
  空のファイル src/index.css を作成してください。 ==> label src/index.css
  建立空白檔案 docs/log.md。 ==> label docs/log.md
  Create a non-empty docs/log.md. ==> docs/log.md
  Create docs/log.md, and leave no section empty. ==> docs/log.md
  `,
);
