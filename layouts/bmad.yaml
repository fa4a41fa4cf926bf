name: bmad
description: The stories of a BMAD project.
briefs:
  - path:
      - _bmad-output/implementation-artifacts/{,stories/}<id>.md
      - docs/{stories,sprint-artifacts,sprint-artifacts/stories}/<id>.md
    where: { id: '/^(story-)?\d+[a-z]?[-.]\d/', body.Status: '*' }
  - path: _bmad-output/implementation-artifacts/<id>.md
    where: { id: '/^(spec-|\d+-\d)/', status: '*' } # Newer versions build from a spec, with front matter.
records:
  - path: '{_bmad-output/implementation-artifacts,docs,docs/stories,docs/sprint-artifacts}/sprint-status*.yaml'
    under: development_status.<id>
fields:
  status: [body.Status, status]
claim: [status, record]
statuses:
  finished: [review, ready for review, in review, ready for done]
  notStarted: [draft, drafted, approved, ready-for-dev, optional, deferred]
prose: false # Dev Notes mix the files to write with those to read.
orphans: false # The sprint's file also lists epics, and stories not yet written.
expectsWork: true
paperwork: ['{_bmad-output,_bmad,.bmad,.bmad-core}/**', 'docs/{stories,sprint-artifacts,qa}/**', docs/sprint-status*]
statements:
  headings: [File List, Completion Notes List, Completion Notes]
