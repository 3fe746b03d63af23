// A user's module, as the body of a function that returns its default export.
import babel, { type NodePath, type PluginItem, type PluginObj, type types } from "@babel/core";
// @ts-expect-error Babel's plugins come without types.
import typescript from "@babel/plugin-transform-typescript";
import { InputError } from "../../robot/input-error";

const build = babel.types;

function refuseAt(node: types.Node, cause: string): never {
  throw Object.assign(new SyntaxError(cause), { loc: node.loc?.start });
}

type Job = keyof typeof ARGUMENTS;
const ARGUMENTS = { strategy: "mouse", hook: "phase" };

const moduleToBody = (job: Job): PluginObj => ({
  visitor: {
    Program: {
      exit(program) {
        let result: types.Identifier | undefined;
        for (const statement of program.get("body")) {
          const { node } = statement;
          if (statement.isExportDefaultDeclaration()) result = nameDefaultExport(statement);
          else if (node.type === "ImportDeclaration" || ("source" in node && node.source)) {
            refuseAt(node, `a ${job} is one file, and may import only types`);
          } else if (node.type === "ExportNamedDeclaration") {
            // A bundler writes `export { name as default }`.
            for (const item of node.specifiers) {
              if ("local" in item && build.isIdentifier(item.exported, { name: "default" })) result = item.local;
            }
            if (node.declaration) statement.replaceWith(node.declaration);
            else statement.remove();
          }
        }
        if (!result) refuseAt(program.node, `a ${job} needs \`export default function (${ARGUMENTS[job]}) { ... }\``);
        program.node.body.push(build.returnStatement(result));
      },
    },
    Function({ node }) {
      if (node.async) refuseAt(node, `a ${job} answers at once, so it cannot be async`);
    },
  },
});

function nameDefaultExport(statement: NodePath<types.ExportDefaultDeclaration>): types.Identifier {
  const { declaration } = statement.node;
  const name = statement.scope.generateUidIdentifier("strategy");
  if (declaration.type === "FunctionDeclaration") {
    statement.replaceWith(declaration);
    return build.cloneNode((declaration.id ??= name));
  }
  if (!build.isExpression(declaration)) refuseAt(declaration, "the default export must be a function");
  statement.replaceWith(build.variableDeclaration("const", [build.variableDeclarator(name, declaration)]));
  return build.cloneNode(name);
}

/** Takes TypeScript or JavaScript, and keeps its lines. Throws an InputError that names the line. */
export const compileModule = (text: string, ...plugins: PluginItem[]): string => compile(text, "strategy", plugins);

export const compileHook = (text: string): string => compile(text, "hook", []);

function compile(text: string, job: Job, plugins: PluginItem[]): string {
  try {
    return babel.transformSync(text, {
      configFile: false,
      babelrc: false,
      browserslistConfigFile: false,
      highlightCode: false,
      retainLines: true,
      plugins: [[typescript, { optimizeConstEnums: true }], moduleToBody(job), ...plugins],
    })!.code!;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    const cause = message.split("\n")[0].replace(/^unknown( file)?: | \(\d+:\d+\):?$/g, "");
    throw new InputError(`${loc ? `line ${loc.line}: ` : ""}${cause}`);
  }
}
