// `npm install -g git+…` runs `prepare` in a clone that has no dev dependencies, so they are fetched here.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

if (!fs.existsSync('node_modules/typescript')) {
  execSync('npm install --global=false --prefix . --include=dev --no-save --ignore-scripts', { stdio: 'inherit' });
}
