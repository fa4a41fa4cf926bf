// The least that any reader of transcripts must do: parse each line of each file in a folder.
const fs = require('node:fs');

const buffer = Buffer.allocUnsafe(1 << 20);
for (const name of fs.readdirSync(process.argv[2])) {
  const file = fs.openSync(`${process.argv[2]}/${name}`, 'r');
  for (let kept = 0, read; (read = fs.readSync(file, buffer, kept, buffer.length - kept)) > 0;) {
    const chunk = buffer.subarray(0, kept + read);
    let start = 0;
    for (let end; (end = chunk.indexOf(10, start)) >= 0; start = end + 1)
      JSON.parse(chunk.toString('utf8', start, end));
    kept = chunk.copy(buffer, 0, start);
  }
  fs.closeSync(file);
}
