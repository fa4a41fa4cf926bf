// The least that any auditor must do: list, stat, read and hash every file under a folder.
const { createHash } = require('node:crypto');
const fs = require('node:fs');

function visit(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) visit(path);
    else if (fs.statSync(path).size > 0) createHash('sha1').update(fs.readFileSync(path)).digest('hex');
  }
}

visit(process.argv[2]);
