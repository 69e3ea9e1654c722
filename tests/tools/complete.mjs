// Prints what VS Code's JSON service and yaml-language-server show beside each value that they
// offer for the key `mode`. The arguments are a node_modules folder and a schema.
import { createRequire } from "node:module";

const [modules, schema] = process.argv.slice(2);
const require = createRequire(`${modules}/`);
const json = require("vscode-json-languageservice");
const yaml = require("yaml-language-server");

const uri = "file:///schema.json";
const settings = { schemas: [{ uri, fileMatch: ["*"] }], completion: true };
const host = {
  schemaRequestService: async () => schema,
  workspaceContext: { resolveRelativePath: (path, base) => new URL(path, base).href },
};

async function shown(service, name, text, complete) {
  service.configure(settings);
  const document = json.TextDocument.create(`file:///${name}`, "", 0, text);
  const { items } = await complete(service, document, document.positionAt(text.indexOf(": ") + 2));
  return Object.fromEntries(
    items.map(({ label, documentation }) => [label, documentation?.value ?? documentation]),
  );
}

const inJson = await shown(json.getLanguageService(host), "a.json", '{"mode": }', (s, text, at) =>
  s.doComplete(text, at, s.parseJSONDocument(text)),
);
const inYaml = await shown(yaml.getLanguageService(host), "a.yaml", "mode: ", (s, text, at) =>
  s.doComplete(text, at, false),
);
console.log(JSON.stringify([inJson, inYaml]));
