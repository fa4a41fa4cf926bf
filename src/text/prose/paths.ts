import { wordSet } from '../../util/words.js';

const DOCUMENTS = wordSet('md mdx markdown txt rst adoc org tex pdf doc docx odt rtf pptx html htm');
const SOURCES =
  wordSet(`ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi rb go rs java kt kts scala swift c h cc cpp cxx hpp
  cs fs php pl lua dart ex exs erl hs ml clj jl r sh bash zsh ps1 bat sql css scss sass less lean zig nim sol proto aidl
  graphql gql prisma tf gradle cmake mk erb razor cshtml xaml gd mm`);
const DATA =
  wordSet(`json jsonl jsonc ndjson yaml yml toml ini cfg conf xml csv tsv xlsx xls parquet log lock patch diff svg png jpg
  jpeg gif webp mp3 mp4 wav zip gz tar ipynb bib db sqlite properties plist csproj sln bp te rc mmd puml dot drawio srt vtt
  po mod env pkl`);
const PROGRAM_OUTPUTS = wordSet('csv tsv json jsonl log txt xlsx parquet db sqlite png pdf html xml pkl');
const NAMED_FILES = /^(?:Makefile|Dockerfile|Procfile|Gemfile|Rakefile|Jenkinsfile|Justfile|CODEOWNERS)$/;
const DOTFILES = /^\.(?:[a-z]+(?:rc|ignore|keep|config|attributes|-version)|env)(?:\.[a-z]+)*$/;

/** Products, and members of well-known objects, that are spelled like files. */
const PRODUCTS =
  /^(?:node|vue|next|nuxt|react|express|nest|three|d3|chart|angular|ember|backbone|alpine|solid|p5|moment|day|pdf|highlight|video|anime|pixi|babylon|tensorflow|transformers|discord|ethers|web3|auth|reveal|marked|mermaid|leaflet|plotly|fabric|fuse|knockout|electron|paper|tone|matter|cytoscape|sortable|swiper|riot|meteor|passport)\.js$|^(?:llama|whisper)\.cpp$|^(?:discord|web3)\.py$/i;
const MEMBERS =
  /^(?:console|process|res|req|response|request|this|self|math|np|logger|window|import\.meta)\.(?:log|env|json|db|lock|c|h|r|dot|diff)$/i;
const ADDRESS =
  /^(?:[a-z][a-z\d+]+:\/\/|www\.|mailto:|[\w.+-]+@[\w-]+\.|[\w.-]+\.(?:com|org|net|io|dev|ai|cn|jp)(?:[/:]|$))/i;
const PATTERN =
  /[*?{}<>$%|…]|\.\.\.(?!\w+\])|YYYY|yyyy|(?<![A-Za-z])(?:XX+|xxx+|NN+|N)(?![A-Za-z])|(?:^|\/)(?:path\/to\/|your[-_]?(?:name|id|role|agent))|[〇○]{2}/;
const COMMANDS =
  wordSet(`cat cd cp mv rm ls git npm npx pnpm yarn node python python3 bash sh go cargo make pytest grep touch echo
  tee curl open code vim less head tail pandoc source see read write create save update edit`);
const LONGEST = 400;

const nameOf = (path: string): string => path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
const extensionOf = (path: string): string => /[^/\\]\.([A-Za-z][A-Za-z\d]{0,9})$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const isBare = (path: string): boolean => !/[/\\]/.test(path);
export const isDocument = (path: string): boolean => DOCUMENTS.has(extensionOf(path));
export const isSource = (path: string): boolean => SOURCES.has(extensionOf(path));
export const isProgramOutput = (path: string): boolean => PROGRAM_OUTPUTS.has(extensionOf(path));
export const isTest = (path: string): boolean =>
  /(?:^|[/\\._-])(?:tests?|specs?|e2e|__tests__)[/\\._-]|Tests?[./]/.test(path);
export const sameName = (one: string, other: string): boolean => nameOf(one) === nameOf(other);
export const isExtension = (text: string): boolean => [DOCUMENTS, SOURCES, DATA].some((known) => known.has(text));

/** The words of a file's name: `UserService.test.ts` gives user, service and test. */
export function wordsOfName(path: string): string[] {
  return wordsOf(nameOf(path).replace(/\.\w+$/, ''));
}

export function wordsOf(text: string): string[] {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .filter((word) => word.length > 2)
    .map((word) => word.replace(/s$/, ''));
}

/** `src/a.ts:110-120`, `a.md#risks` and `test_a.py::test_b` name a place within the file. */
const withoutPosition = (text: string): string => text.replace(/(?<=\w)(?::L?\d[\d:,L–-]*|#[^/\\.]*|::[\w:]+)$/, '');

function namesFile(path: string): boolean {
  const name = nameOf(path);
  if (NAMED_FILES.test(name) || DOTFILES.test(name)) return true;
  const extension = extensionOf(path);
  if (path.split('/').every((part) => PRODUCTS.test(part) || /^[A-Z][a-z]+$/.test(part)) && PRODUCTS.test(name))
    return false;
  if (isBare(path))
    return isExtension(extension) && !MEMBERS.test(path) && !/\.[A-Z][a-z]+$/.test(path) && !/^\w\.[chr]$/i.test(path);
  return isExtension(extension) || /^[^.]+\.(?!d$|app$|git$)[a-z]{2,8}$|\.(?:example|sample|template)$/.test(name);
}

/** A name may hold spaces, but so does a command that ends in one. */
function isOneName(text: string): boolean {
  const words = text.split(/\s+/);
  const first = words[0] ?? '';
  if (words.length === 1) return true;
  if (words.length > 8 || COMMANDS.has(first.toLowerCase()) || /[=;&"'`]|\s-\w|\s--|\s[./~]/.test(text)) return false;
  if (words.slice(0, -1).some((word) => isExtension(extensionOf(word)))) return false;
  if (isBare(first)) return isBare(text) ? !isSource(text) : /^[A-Z][a-z]+ [A-Z]/.test(text);
  return !first.startsWith('./') && !/\bbin\//.test(first);
}

/** Whether some text names one file, some other place, or neither. */
export function classify(written: string): { kind: 'path' | 'place'; text: string } | undefined {
  if (written.length > LONGEST || written.includes('\n')) return undefined;
  const text = withoutPosition(written.replace(/^file:\/\/|^@(?=[\w.-]+[/.])/, ''));
  if (ADDRESS.test(text) && !/@\dx\./.test(text)) return { kind: 'place', text };
  if (!isOneName(text)) return undefined;
  if (!namesFile(text)) return isBare(text) ? undefined : { kind: 'place', text };
  // Brackets are real in the routes of web frameworks, and a blank to fill in anywhere else.
  const blank = text.includes('[') && !/\.(?:[jt]sx?|vue|svelte|astro|css)$/.test(text);
  const twoNames = text
    .split('/')
    .slice(0, -1)
    .some((part) => isExtension(extensionOf(part)));
  return { kind: blank || twoNames || PATTERN.test(text) ? 'place' : 'path', text };
}

/** Whether a place is a pattern for files, rather than a folder or an address. */
export const isPattern = (text: string): boolean => !ADDRESS.test(text) && namesFile(text);
