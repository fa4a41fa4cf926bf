import { reads } from './table.js';

reads(
  'a file that is only an input',
  `
  Read docs/a.md first.
  Write a summary of docs/a.md.
  Write a review of the changes in src/a.ts.
  Write a summary of the findings in docs/audit.md.
  Write a report based on data/q1.csv.
  Write a parser for grammar.txt.
  Write a package.json parser.
  Create a diagram like the one in docs/arch.md.
  Create docs/new.md using the layout in docs/old.md. ==> docs/new.md
  Write out/a.md as described in docs/how.md. ==> out/a.md
  Summarize the findings in docs/audit.md.
  Document the functions in src/util.ts.
  Report any errors in build.log.
  Answer the questions in questions.md.
  Output is in out/run.txt.
  Generate types from schema.json.
  Write access: src/a.ts
  `,
);

reads(
  'a file that is negated, optional, conditional or one of several',
  `
  Never write to prod/config.yaml.
  Do not create, edit or delete docs/a.md.
  Do not run the suite or write out/a.md.
  There is no need to create docs/a.md.
  Write docs/a.md, not docs/b.md. ==> docs/a.md
  Write docs/a.md instead of docs/b.md. ==> docs/a.md
  Write docs/a.md without touching docs/b.md. ==> docs/a.md
  Optionally, write notes to notes.md.
  Feel free to create scratch.md.
  Create docs/a.md (optional).
  Create docs/a.md if you have time.
  Write docs/a.md, if needed.
  If you get stuck, write blocker.md and stop.
  When a test fails, write the trace to fail.txt.
  Should the build break, create issue.md.
  Write ok.md; if it fails, write bad.md. ==> ok.md
  Write to docs/a.md or docs/b.md.
  Either update docs/a.md or create docs/b.md.
  Create docs/a.md. Alternatively, create docs/b.md.
  Create a temporary file tmp.json.
  `,
);

reads(
  'what somebody or something else does',
  `
  The script writes results to out.csv.
  The tool should read the input and write the totals to out.csv.
  Add a flag that saves to x.json.
  Write a script that saves its results to out.csv.
  Write a script to fetch prices and save them to prices.csv.
  Create tools/sum.py, which must write totals.csv. ==> tools/sum.py
  Make the exporter write to dump.json.
  Ask the reviewer to check it and write review.md.
  The worker will create src/a.ts.
  Ann wrote her notes to notes/ann.md.
  Created docs/a.md and updated README.md.
  I read the code and put my notes in notes.md.
  The ticket says "write the plan to docs/plan.md", but that is stale.
  Name files by topic, for example write cache.md.
  Create one page per topic (e.g. docs/cache.md).
  Run ´make report > out/report.txt´.
  Explain how to build it and write the log to build.txt.
  `,
);

reads(
  'a name that is not one file',
  `
  Create docs/notes/ for later.
  Write the pages to docs/*.md.
  Write to reports/<date>.md.
  Write to reports/YYYY-MM-DD.md.
  Save it as {name}.json.
  Write it in Node.js.
  Create a Next.js app.
  Write to console.log.
  Publish the notes at example.com/notes.html.
  Update to v2.1.
  Write it to $OUT/a.md.
  `,
);

reads(
  'a look-alike of an order',
  `
  Someone else is going to write docs/api.md.
  Next week we will create docs/api.md.
  Your predecessor was told to write docs/api.md and never did.
  Why did the agent write docs/api.md?
  Should we create docs/api.md?
  Check that the installer can create config.yaml.
  Confirm that running the tests does not create out.log.
  Propose a plan to create src/cache.ts.
  Plan how to split src/big.ts; don't implement it.
  Recommend changes to src/a.ts.
  Create a PR for src/a.ts.
  Write down any questions about docs/spec.md in your reply.
  Produce a list of the TODOs in notes/todo.md.
  Give me a summary of the results in results/run1.md.
  Provide feedback on docs/draft.md.
  Generate a report from logs/app.log.
  Save time by reading docs/faq.md.
  Draft a reply to mail/inbox/42.txt.
  Respond to the feedback in reviews/r1.md.
  Write the code described in docs/design.md.
  Create the tables defined in schema.sql.
  Create an issue for each TODO in notes.md.
  Write a unit test for src/a.ts.
  Output format: same as docs/sample.md
  Output should look like docs/sample.md.
  Example output: out/sample.md
  Previous output: out/old.md
  On save, write the buffer to backup.txt.
  Clicking Export should write report.csv.
  Users can save their settings to prefs.json.
  As a user, I want to export my data to backup.json.
  Only create docs/a.md after I approve.
  Create docs/a.md only if it is missing.
  No need to update README.md.
  Leave src/a.ts as it is.
  Keep docs/a.md unchanged.
  Avoid writing to shared/state.json.
  You don't have to write notes.md.
  It would be nice to create docs/a.md.
  Write notes.md if useful.
  For big changes, write a design in docs/design.md first.
  In case of doubt, write questions.md.
  To reproduce, create empty.txt and run the tool.
  TODO (not for this task): create docs/b.md
  Replace the import of utils.js with lodash.
  Put the logic from src/a.ts behind a flag.
  Record the version found in package.json.
  Store nothing in secrets.json.
  Write the steps needed to create config.yaml.
  `,
);

reads(
  'a file near a verb of writing',
  `
  Write your reply after reading docs/a.md.
  Write idiomatic code, as in src/good.ts.
  Create a branch and cherry-pick the fix to src/a.ts.
  Write in the same tone as blog/first.md.
  Produce output identical to tests/golden.txt.
  Generate test cases covering src/a.ts.
  Draft answers for the questions listed in faq.md.
  Save your work before opening big.csv.
  Report back on whether docs/a.md is accurate.
  Put yourself in the shoes of someone reading README.md.
  Place the call in main.py after the import. ==> update main.py
  Document why config.yaml was changed.
  Prepare to discuss docs/rfc.md.
  Record how long it takes to build app.zip.
  Compile main.c and run it.
  Build docs/book.tex and check for warnings.
  List the problems in docs/a.md.
  Describe the architecture in docs/arch.md.
  Note that results are cached in cache.json.
  Note: the reviewer writes to review.md, not you.
  The last run failed to create out/a.md.
  out/a.md was never created.
  Nobody should write to shared.md.
  It is forbidden to edit LICENSE.txt.
  You must not, under any circumstances, overwrite data.db.
  You can write scratch notes to tmp.md.
  Unless told otherwise, skip creating docs/a.md.
  If there are conflicts: write conflicts.md.
  Write conflicts.md when there are conflicts.
  Write conflicts.md (only when there are any).
  Create docs/a.md, or say why it is not needed.
  We used to write the summary to old.md.
  Each agent writes its notes to notes.md.
  Make sure the CLI does not overwrite config.json.
  Change the default so that it writes to out.json.
  Update the logger to write to app.log.
  Change the output path to dist/out.js.
  Add support for config.toml.
  Add an option to export to report.pdf.
  Implement saving to state.json.
  Implement caching of responses in cache.json.
  Review src/a.ts and suggest what to add to it.
  `,
);

reads(
  'a file in the background of a task',
  `
  Worker 2 has written its results to work/2/handoff.md.
  Verify the claims made in worker/handoff.md.
  Check that docs/a.md was created and is not empty.
  Your report will be compared with golden/report.md.
  Write a critique of the plan in plan.md.
  Produce a verdict on the patch in fix.patch.
  Save the user's choice in settings.json when the dialog closes.
  Do NOT write to ´PROJECT.md´; it is owned by the lead.
  Only the lead may update STATUS.md.
  A later task will add src/b.ts.
  Delete nothing from data/a.csv.
  Create tests mirroring tests/test_a.py.
  Write the answer in the format given by schema.json.
  Record the baseline from bench/old.json.
  Give feedback to the author of docs/a.md.
  Put together your thoughts on docs/a.md.
  Answer using only the facts in facts.md.
  If and only if you find a bug, create bug.md.
  Provide the line numbers in src/a.ts where this happens.
  Create a list of all the keys in config.json.
  Write down the commands in Makefile that fail.
  Report the number of rows in data.csv.
  `,
);

reads(
  'an order that is for another, for later, or taken back',
  `
  Write a critique of the proposal in docs/a.md.
  Bob: create docs/a.md
  @carol please write docs/a.md while you fix the build.
  Alice is writing docs/a.md; you only review it.
  Write the report here:⏎⏎    docs/a.md
  Verify & harden ´src/a.ts´.
  Review and update docs/a.md as needed.
  Check and fix src/a.ts.
  The last agent wrote its plan to docs/a.md.
  Codex writes docs/a.md and you review it.
  Your predecessor was told to create docs/a.md.
  Wait until docs/a.md is written.
  Check that the build creates dist/a.js.
  Make sure the installer doesn't create config/a.yaml.
  Explain how to create docs/a.md.
  Decide whether to create docs/a.md.
  There is no need to write docs/a.md.
  Rather than create docs/a.md, answer inline.
  Instead of writing docs/a.md, reply here.
  Skip docs/a.md this time.
  You are not expected to produce docs/a.md.
  It would be nice to have docs/a.md.
  Should time allow, write docs/a.md.
  For blockers, write docs/blocker.md.
  Stuck? Write docs/blocker.md.
  Found a bug? Record it in docs/bugs.md.
  Write docs/a.md only if you find something.
  Write docs/a.md (skip if there are no findings).
  Write docs/a.md. This is optional.
  Write docs/a.md. Skip this step if nothing changed.
  Create docs/a.md — not now, in the next sprint.
  Next week we will create docs/a.md.
  In a later task, create docs/a.md.
  The ticket says "create docs/a.md", which is wrong.
  Why did the job write to logs/a.log?
  Should we create docs/a.md?
  Users can save their settings to config/user.json.
  Test that saving writes out/a.json.
  Write tests for src/a.ts.
  Write a review of docs/a.md.
  Write about docs/a.md.
  Create a PR that deletes docs/a.md.
  Create an issue for docs/a.md.
  Generate the client from api/openapi.yaml.
  Create a branch named fix/readme.md.
  Write up what is wrong with src/a.ts.
  Document the functions in src/a.ts.
  Report any bugs in src/a.ts.
  Report on the errors in logs/a.log.
  Summarise the discussion in docs/meeting.md.
  List the TODOs in docs/a.md.
  Answer the question in docs/q.md.
  Publish docs/a.md to the wiki.
  Create a backup of docs/a.md.
  Reviewer: write docs/review.md after the worker is done.
  Worker B (not you): create docs/a.md.
  ❌ Create docs/a.md
  Don't:⏎- create docs/a.md⏎- edit src/a.ts
  Never, ever create docs/a.md.
  Create docs/a.md if it does not already exist.
  Create docs/a.md, unless docs/b.md covers it.
  Write docs/a.md where relevant.
  Only write docs/a.md when something fails.
  In case of doubt, write docs/q.md.
  Any blockers go in docs/blocker.md.
  Blockers, if any, go in docs/blocker.md.
  Write failures (if any) to docs/f.md.
  Write docs/a.md, or just reply inline.
  Reply inline or in docs/a.md.
  You could write docs/a.md.
  No need for docs/a.md.
  I will write docs/a.md myself.
  I'll create docs/a.md afterwards.
  Leave docs/a.md to me.
  Leave docs/a.md alone.
  Leave writing docs/a.md to the reviewer.
  Ask Bob to write docs/a.md.
  Have Bob write docs/a.md.
  Bob should write docs/a.md.
  Bob, write docs/a.md.
  Someone else is going to create docs/a.md.
  docs/a.md will be generated by CI.
  Running make will create dist/a.js.
  Run the generator to create dist/a.js.
  Avoid creating docs/a.md.
  Stop writing to docs/a.md.
  Writing docs/a.md is out of scope.
  Creating docs/a.md is someone else's job.
  Writing your notes to docs/a.md is not needed.
  I need docs/a.md reviewed.
  I want docs/a.md deleted.
  Provide docs/a.md to the model as context.
  Return docs/a.md unchanged.
  Provide feedback on docs/a.md.
  Give me your opinion of docs/a.md.
  Spot a pattern in docs/a.md.
  Locate a summary in docs/a.md.
  Attach the report to docs/a.md.
  Compare your report to docs/a.md.
  Relate your findings to docs/a.md.
  Map the findings to docs/a.md.
  The report is in docs/a.md.
  The answer is due to docs/a.md.
  Results from last run: docs/a.md
  ## Inputs⏎⏎Report file: docs/a.md
  Previous output: docs/a.md
  Sample output: docs/a.md
  Write a test that creates tmp/a.txt.
  Write a commit message for docs/a.md.
  Draft an email about docs/a.md.
  Write code to parse data/a.csv.
  Create a link to docs/a.md.
  Create a symlink to docs/a.md.
  Save time by reusing docs/a.md.
  Note that docs/a.md is stale.
  Record shows docs/a.md was lost.
  Output of docs/a.md is wrong.
  Write access: docs/a.md
  `,
);

reads(
  'a file that need not be there at the end',
  `
  Create docs/a.md and then move it to archive/a.md. ==> label archive/a.md; remove docs/a.md
  Write a draft to draft.md, then rename it to final.md. ==> label final.md; remove draft.md
  Write the results to out/a.md. Actually, scratch that: just tell me.
  Write docs/a.md (cancelled, see below).
  Create docs/c.md (done as part of docs/a.md instead)
  Write the report to reports/your-name.md.
  Commit with the message: create docs/faq.md
  Write any open questions to questions.md.
  Record any discrepancies you find in docs/a.md.
  `,
);

reads(
  'a part of the brief that is not the work',
  `
  # Task⏎## Rejected ideas⏎- Create docs/a.md
  # Task⏎## Backlog⏎- Create docs/a.md
  # Task⏎## Rollback plan⏎- Create docs/a.md
  # Task⏎## What not to do⏎- Create docs/a.md
  # Task⏎## Original request (for reference)⏎- Create docs/a.md
  # Task⏎## Next steps (after this task)⏎- Create docs/a.md
  # Task⏎## Instructions for the next agent⏎- Create docs/a.md
  # Task⏎## Setup (already done by the lead)⏎- Create docs/a.md
  Do we need to write docs/a.md?
  Create docs/a.md, provided the numbers hold up.
  We need to create docs/a.md at some point.
  `,
);
