import { reads } from './table.js';

reads(
  'an order to write a file',
  `
  Write up what you find in notes/cache.md. ==> notes/cache.md
  Please save your answer as answers/q3.txt ==> answers/q3.txt
  Put the comparison in ´docs/compare.md´. ==> docs/compare.md
  Reply at mail/out/job-4-reply.md. ==> mail/out/job-4-reply.md
  Produce docs/api.md and docs/cli.md. ==> docs/api.md; docs/cli.md
  Create a new file called docs/faq.md with ten questions. ==> docs/faq.md
  Your job is to draft blog/launch.md. ==> blog/launch.md
  Could you write the minutes to meetings/may.md? ==> meetings/may.md
  When done, write your findings to out/findings.md. ==> out/findings.md
  When you are finished write out/done.md ==> out/done.md
  Once the tests pass, record the timings in bench/times.csv. ==> bench/times.csv
  Don't forget to save the chart to img/chart.png. ==> img/chart.png
  Write the plan to docs/plan.md and the risks to docs/risks.md. ==> docs/plan.md; docs/risks.md
  Write a report detailing your findings in out/r1.md. ==> out/r1.md
  Write a report comparing Redis and Memcached to docs/cache.md. ==> docs/cache.md
  Write your verdict (APPROVE if it is sound, else REJECT) to review.md. ==> review.md
  Write your verdict, approve or reject, to review.md. ==> review.md
  Summarise docs/long.md into docs/short.md. ==> docs/short.md
  Translate README.md to README.fr.md. ==> README.fr.md
  Turn the notes in raw/notes.txt into docs/guide.md. ==> docs/guide.md
  Read spec.md and summarize it in summary.md. ==> summary.md
  Save data/raw.csv as data/clean.csv. ==> data/clean.csv
  I need a threat model at docs/threats.md by noon. ==> docs/threats.md
  Deliver a short design note (docs/note.md). ==> docs/note.md
  Step 3: generate reports/q2.html ==> reports/q2.html
  The old guide is wrong, so write a new one to docs/guide.md. ==> docs/guide.md
  Verify that the build is green and write your report to out/build.md. ==> out/build.md
  Do not touch the code; write your review to out/review.md. ==> out/review.md
  Don't change anything, just write your notes to out/notes.md. ==> out/notes.md
  Write the report to out/r.md and message me if you are blocked. ==> out/r.md
  Check if the cache leaks, then write the result to out/leak.md. ==> out/leak.md
  Write out/r.md and mail the link to the owner in docs/owners.md. ==> out/r.md
  Write a detailed log of changes to out/changes.md. ==> out/changes.md
  Write your analysis and recommended fix into out/fix.md. ==> out/fix.md
  Write your report in your own folder (´work/a/report.md´). ==> work/a/report.md
  Write ´report.md´ in ´/srv/team/a/report.md´. ==> /srv/team/a/report.md
  Write notes.md in /tmp/run/. ==> /tmp/run/notes.md
  `,
);

reads(
  'an order in the passive, or with the file as its subject',
  `
  The report should be written to docs/report.md. ==> docs/report.md
  Results must be saved in out/results.json. ==> out/results.json
  docs/plan.md must be created before Friday. ==> docs/plan.md
  Your notes go in notes/day1.md. ==> notes/day1.md
  The summary belongs in docs/summary.md. ==> docs/summary.md
  The deliverable is docs/rfc.md. ==> docs/rfc.md
  CHANGELOG.md needs to be updated. ==> update CHANGELOG.md
  The report was written to docs/report.md.
  The report is saved in docs/report.md.
  Logs must be written to var/app.log.
  The summary will be written to docs/sum.md by the nightly job.
  The report should not be written to docs/report.md.
  The report should be written by Ann in docs/report.md.
  `,
);

reads(
  'an order to change a file',
  `
  Update README.md with the new flags. ==> update README.md
  Edit src/a.ts:110 to return early. ==> update src/a.ts
  Fix the off-by-one in src/range.ts. ==> update src/range.ts
  Add a retry to src/net.ts. ==> update src/net.ts
  Append your entry to CHANGELOG.md. ==> update CHANGELOG.md
  Implement the lexer in src/lex.rs. ==> update src/lex.rs
  Add a link to docs/faq.md in README.md. ==> update README.md
  Update src/b.ts to match src/a.ts. ==> update src/b.ts
  Create or update docs/state.md. ==> update docs/state.md
  Remove the dead branch from src/a.ts. ==> update src/a.ts
  Delete src/old.ts and src/older.ts. ==> remove src/old.ts; remove src/older.ts
  Rename docs/a.md to docs/b.md. ==> label docs/b.md; remove docs/a.md
  Move parseDate from src/a.ts to src/dates.ts. ==> update src/dates.ts
  Add dist/out.js to .gitignore. ==> update .gitignore
  Remove dist/out.js from .gitignore. ==> update .gitignore
  Create check.sh, run it, then delete it. ==> remove check.sh
  Fix the failing test in tests/test_a.py.
  Fix the crash at src/main.c:88.
  Fix the issues listed in review.md.
  Implement the design in docs/design.md.
  You own src/a.ts and src/b.ts.
  You may edit src/a.ts.
  Update the link to docs/a.md.
  Update the docs to reflect what changed in src/a.ts.
  `,
);

reads(
  'a task line of a plan',
  `
  Create the basket page in app/[slug]/page.tsx ==> app/[slug]/page.tsx
  Create Order model with validation in src/models/order.py ==> src/models/order.py
  Create ´tests/__init__.py´ ==> tests/__init__.py
  Create pkg/__init__.py ==> pkg/__init__.py
  Create layout in app/(shop)/layout.tsx ==> app/(shop)/layout.tsx
  Contract test for POST /orders in tests/contract/test_orders.py ==> update tests/contract/test_orders.py
  Write tests for the lexer in tests/lexer.test.ts ==> tests/lexer.test.ts
  Wire the reader into src/index.js (depends on T004) ==> update src/index.js
  Configure linting in eslint.config.js ==> update eslint.config.js
  Create project structure per plan.md
  Run the checks in quickstart.md
  Write tests for the lexer in src/lexer.ts
  Create [Entity] model in src/models/[entity].py
  `,
);

reads(
  'an order in everyday words',
  `
  Jot your impressions down in ux/impressions.md when you're through. ==> ux/impressions.md
  Drop the final numbers into finance/q4.csv. ==> finance/q4.csv
  We'd like a one-pager in docs/pitch.md. ==> docs/pitch.md
  Have a draft ready at posts/draft.md by 5 pm. ==> posts/draft.md
  Leave a handover note in ops/handover.md before you stop. ==> ops/handover.md
  Hand your results back in ´out/r7.md´. ==> out/r7.md
  Your deliverable is a Markdown report at ´reports/perf.md´. ==> reports/perf.md
  Your output should be a single file, ´out/all.json´. ==> out/all.json
  You are responsible for producing docs/runbook.md. ==> docs/runbook.md
  Investigate the leak and write up the root cause in incidents/42.md. ==> incidents/42.md
  After reviewing the PR, put your comments in reviews/pr-9.md. ==> reviews/pr-9.md
  In docs/adr/7.md, write down the decision and why. ==> docs/adr/7.md
  In ´src/auth.ts´, add a check for expired tokens. ==> update src/auth.ts
  Compile a list of broken links and save it under audits/links.txt. ==> audits/links.txt
  List every endpoint in a new file, docs/endpoints.md. ==> docs/endpoints.md
  Write findings -> out/findings.md ==> out/findings.md
  Make a file notes/todo.md listing what is left. ==> notes/todo.md
  Capture a screenshot and store it as shots/home.png. ==> shots/home.png
  IMPORTANT: you MUST write your answer to answer.txt, otherwise it is lost. ==> answer.txt
  Whatever the outcome, write a report to out/r.md. ==> out/r.md
  Write out/r.md even if nothing is wrong. ==> out/r.md
  Write a migration guide for users who are on v1 to docs/migrate.md. ==> docs/migrate.md
  Create three files: a.md, b.md, and c.md. ==> a.md; b.md; c.md
  Create ´a.ts´ (types), ´b.ts´ (logic) and ´c.ts´ (tests). ==> a.ts; b.ts; c.ts
  Research competitors, then produce a comparison table in research/rivals.md. ==> research/rivals.md
  All findings are to be recorded in audit/log.md. ==> audit/log.md
  A changelog entry should be added to CHANGELOG.md. ==> update CHANGELOG.md
  Results go to ´bench/out.json´. ==> bench/out.json
  End your turn by writing status.md. ==> status.md
  Save a copy of the slides as talk/slides.pdf. ==> talk/slides.pdf
  Your report must be at out/r.md. ==> out/r.md
  Report path: out/r.md ==> out/r.md
  Where to write: out/r.md ==> out/r.md
  Output (required): out/r.md ==> out/r.md
  Deliverable 2: out/r.md ==> out/r.md
  📄 **Output** → ´out/r.md´ ==> out/r.md
  Write the spec (see docs/template.md for the format) to specs/cart.md. ==> specs/cart.md
  Using data/q1.csv, build a dashboard and save it to dash/index.html. ==> dash/index.html
  Rewrite docs/intro.md so that a newcomer can follow it. ==> update docs/intro.md
  Bring docs/api.md up to date. ==> update docs/api.md
  Migrate src/Table.vue to the new grid. ==> update src/Table.vue
  Fill src/tokens.css with the colour scale. ==> update src/tokens.css
  Add a Save button to the toolbar in src/App.tsx. ==> update src/App.tsx
  Create helper to format prices in src/money.ts ==> src/money.ts
  Implement GET /orders/{id} endpoint in src/api/orders.py ==> update src/api/orders.py
  Create hook that debounces input in src/hooks/useDebounce.ts ==> src/hooks/useDebounce.ts
  Write failing test for empty cart in tests/cart.test.ts ==> tests/cart.test.ts
  Create migration for the users table in db/migrations/001_users.sql ==> db/migrations/001_users.sql
  Split src/big.ts into src/a.ts and src/b.ts. ==> update src/a.ts; update src/b.ts
  `,
);

reads(
  'an order inside a longer instruction',
  `
  Go through the open tickets, group them by theme, and write the result to triage/themes.md. ==> triage/themes.md
  Benchmark both parsers on the large fixture; save the numbers to bench/parsers.json and a short write-up to bench/parsers.md. ==> bench/parsers.json; bench/parsers.md
  As the security reviewer, document every finding in ´sec/findings.md´. ==> sec/findings.md
  Before you finish, make sure you save the transcript to logs/call.txt. ==> logs/call.txt
  Finally, output the cleaned table as ´clean.csv´. ==> clean.csv
  Please author an ADR at docs/adr/0012-queue.md explaining the choice. ==> docs/adr/0012-queue.md
  Based on the interviews in research/raw.md, draft personas in research/personas.md. ==> research/personas.md
  For this task, write only docs/one.md. ==> docs/one.md
  Your answer should go into council/answer.md. ==> council/answer.md
  The final report must be named final.md. ==> final.md
  Submit your review as ´review-2.md´ in the outbox. ==> review-2.md
  Write release notes for v3.2 into RELEASE.md, then tag the commit. ==> RELEASE.md
  Create a README.md that explains how to install the tool. ==> README.md
  Add a new test file tests/test_cache.py covering eviction. ==> tests/test_cache.py
  Generate an OpenAPI description (´api/openapi.yaml´) from the routes. ==> api/openapi.yaml
  Keep a running log in work/log.md. ==> work/log.md
  Report your results in ´out/results.md´, including any failures. ==> out/results.md
  Write your conclusions, whether positive or negative, to out/c.md. ==> out/c.md
  Write the risks you can see to out/risks.md. ==> out/risks.md
  Write everything that you learn to notes/learned.md. ==> notes/learned.md
  Write a script ´scripts/seed.sh´ that loads data/seed.sql. ==> scripts/seed.sh
  Run the benchmark and save the output to bench.txt. ==> bench.txt
  Read the brief carefully. Do not guess. Write your estimate to estimate.md. ==> estimate.md
  Goal: produce a glossary, docs/glossary.md. ==> docs/glossary.md
  Write two files, ´en.json´ and ´fr.json´. ==> en.json; fr.json
  Export the diagram to docs/img/flow.svg and embed it in docs/flow.md. ==> docs/img/flow.svg; update docs/flow.md
  Bump the version in package.json and note it in CHANGELOG.md. ==> update package.json; CHANGELOG.md
  Extend the schema in db/schema.prisma with a Tag model ==> update db/schema.prisma
  Create reusable Badge component with size variants in src/ui/Badge.tsx ==> src/ui/Badge.tsx
  Create error types and result helpers in src/errors.rs ==> src/errors.rs
  Create login and logout routes in src/routes/auth.ts ==> src/routes/auth.ts
  Add logging for checkout operations in src/checkout.py ==> update src/checkout.py
  Implement search, sort and filter in src/list.ts ==> update src/list.ts
  Create CI workflow in .github/workflows/ci.yml ==> .github/workflows/ci.yml
  Create English strings for the settings page in locales/en.json ==> locales/en.json
  `,
);

reads(
  'an order as a dispatcher gives it',
  `
  Audit the payment flow end to end and record your verdict with evidence in ´audit/payments.md´. ==> audit/payments.md
  Deliver your findings via ´handoff.md´. ==> handoff.md
  Output your survey to survey.md and notify the parent. ==> survey.md
  When your analysis is complete, write it to ´work/analysis.md´ and stop. ==> work/analysis.md
  Upon completion, write a handoff report to handoff.md. ==> handoff.md
  Conduct the review and produce ´review.md´ with a clear verdict. ==> review.md
  Save all results, including failures, to results.json. ==> results.json
  Write a clear, well-structured summary to summary.md. ==> summary.md
  Write ´plan.md´ (no code yet). ==> plan.md
  Compose the newsletter and save it under ´letters/june.md´. ==> letters/june.md
  Document the API changes in docs/changes.md. ==> docs/changes.md
  Turn this into a checklist at ops/checklist.md. ==> ops/checklist.md
  The write-up needs to be saved as notes/spike.md. ==> notes/spike.md
  Create the file ´src/config.ts´ exporting the defaults. ==> src/config.ts
  Create PaymentService (charge, refund) in src/services/payment.ts ==> src/services/payment.ts
  Add rate limiting middleware in api/middleware/limit.go ==> update api/middleware/limit.go
  Update quickstart.md with the new steps ==> update quickstart.md
  Write an integration test that covers checkout in tests/checkout.spec.ts ==> tests/checkout.spec.ts
  Required output file: ´out/x.md´ ==> out/x.md
  Send me a two-line message and put the details in details.md. ==> details.md
  `,
);

reads(
  'an order in a less usual form',
  `
  Result file: docs/a.md ==> docs/a.md
  Write your findings in a short report 'a.md' in your folder. ==> a.md
  Publish docs/a.md. ==> docs/a.md
  Report file: docs/a.md ==> docs/a.md
  Save to: docs/a.md ==> docs/a.md
  Handoff: write it to docs/a.md ==> docs/a.md
  Your findings should end up in docs/a.md. ==> docs/a.md
  I expect to find the plan in docs/a.md when you're done. ==> docs/a.md
  The result is expected at docs/a.md. ==> docs/a.md
  Craft a migration guide at docs/a.md. ==> docs/a.md
  Assemble the release notes in docs/a.md. ==> docs/a.md
  Stash your notes in docs/a.md. ==> docs/a.md
  Commit your analysis to docs/a.md. ==> docs/a.md
  Send your report to docs/a.md. ==> docs/a.md
  Ship a design note as docs/a.md. ==> docs/a.md
  Build a comparison table in docs/a.md. ==> docs/a.md
  Add a new page, docs/a.md, on restarts. ==> docs/a.md
  Make docs/a.md with the results. ==> docs/a.md
  Type up the minutes in docs/a.md. ==> docs/a.md
  Design the schema and save it as db/schema.sql. ==> db/schema.sql
  Investigate the leak, writing your findings to docs/a.md. ==> docs/a.md
  Review the PR and leave your verdict in ´docs/a.md´. ==> docs/a.md
  Your deliverable is a single Markdown file, docs/a.md. ==> docs/a.md
  The final report goes to docs/a.md. ==> docs/a.md
  Use docs/a.md for your output. ==> docs/a.md
  Use docs/a.md as the output file. ==> docs/a.md
  Name the file docs/a.md. ==> docs/a.md
  Write the plan. Call it docs/a.md. ==> docs/a.md
  Results are to be written into docs/a.md. ==> docs/a.md
  A report at docs/a.md is required. ==> docs/a.md
  You own the plan: write it at [the plan](docs/a.md). ==> docs/a.md
  Once the tests pass, document the API in docs/a.md. ==> docs/a.md
  Before you stop, write docs/a.md. ==> docs/a.md
  Whether or not it works, write the outcome to docs/a.md. ==> docs/a.md
  Do not touch src/; write only docs/a.md. ==> docs/a.md
  Without changing any code, write your review to docs/a.md. ==> docs/a.md
  ✅ Write the plan to docs/a.md ✅ ==> docs/a.md
  📝 **Output**: docs/a.md ==> docs/a.md
  Step 3 – Write docs/a.md ==> docs/a.md
  Task: create docs/a.md ==> docs/a.md
  Goal: produce docs/a.md ==> docs/a.md
  Important: save the plan to docs/a.md ==> docs/a.md
  Backend: create src/a.ts ==> src/a.ts
  ## Report⏎⏎Write to⏎´docs/a.md´. ==> docs/a.md
  ## Expected result⏎⏎- ´docs/a.md´ ==> docs/a.md
  Report your findings in docs/a.md and message me. ==> docs/a.md
  Create the file ´docs/my plan.md´. ==> docs/my plan.md
  Read docs/in.md, then answer in docs/a.md. ==> docs/a.md
  Please put together a short brief and drop it into docs/a.md. ==> docs/a.md
  The plan belongs in docs/a.md. ==> docs/a.md
  Output path — docs/a.md ==> docs/a.md
  Output goes in ´docs/a.md´ (Markdown, no HTML). ==> docs/a.md
  Deliver your verdict (APPROVE or REJECT) in ´docs/a.md´. ==> docs/a.md
  Write your analysis and recommended fix strategy to ´docs/a.md´ and report back. ==> docs/a.md
  Produce ´docs/a.md´ detailing what can be removed. ==> docs/a.md
  Capture the benchmark numbers in bench/results.csv. ==> bench/results.csv
  Translate README.md into French and save it as README.fr.md. ==> README.fr.md
  Turn docs/in.md into a slide outline at docs/a.md. ==> docs/a.md
  Objective: author the runbook (´docs/a.md´). ==> docs/a.md
  You'll be writing docs/a.md. ==> docs/a.md
  You're tasked with creating docs/a.md. ==> docs/a.md
  Your role is to produce docs/a.md. ==> docs/a.md
  It's your job to write docs/a.md. ==> docs/a.md
  Could you please save the plan to docs/a.md? ==> docs/a.md
  Which cache is best? Write your answer to docs/a.md. ==> docs/a.md
  Thoughts? Put them in docs/a.md. ==> docs/a.md
  Make sure the report is saved to docs/a.md. ==> docs/a.md
  docs/a.md needs to be written. ==> docs/a.md
  We have no runbook. Add one at docs/a.md. ==> update docs/a.md
  New file: src/a.lean ==> src/a.lean
  Create (or overwrite) docs/a.md. ==> docs/a.md
  **Write** the plan **to** ´docs/a.md´ ==> docs/a.md
  WRITE THE PLAN TO docs/a.md ==> docs/a.md
  Write the plan to <docs/a.md>. ==> docs/a.md
  Write the plan to ./docs/a.md, not to docs/b.md. ==> ./docs/a.md
  Write the plan to docs/a.md instead of docs/b.md. ==> docs/a.md
  Save it to /Users/al/Side Projects/shop/docs/a.md. ==> /Users/al/Side Projects/shop/docs/a.md
  Go to /Users/al/shop and create docs/a.md. ==> docs/a.md
  In /Users/al/shop create docs/a.md. ==> docs/a.md
  Respond by creating docs/a.md. ==> docs/a.md
  Report to: docs/a.md ==> docs/a.md
  Where to put it: docs/a.md ==> docs/a.md
  | Field | Value |⏎|---|---|⏎| Deliverable | ´docs/a.md´ | ==> docs/a.md
  Create two files: docs/a.md and docs/b.md. ==> docs/a.md; docs/b.md
  Write a summary of the findings in docs/a.md. ==> label docs/a.md
  `,
);
