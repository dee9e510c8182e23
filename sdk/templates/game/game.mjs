// node game.mjs build | test [OPTION...] | start [OPTION...]
// Builds native modules, types and scripts. `test` then runs strake-test, and `start` serves the game
// and builds again at each save. Options go to that program.
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

process.chdir(path.dirname(fileURLToPath(import.meta.url)));

const config = "server.yaml";
const types = ".strake/strake.d.ts";
const compiled = "compiled";
// As deep as `compiled`, so that the same source maps serve both.
const trial = ".strake";
const look_every_ms = 50;

const say = (line) => console.error(`game: ${line}`);

let ts;
try {
    // `import` would take twice as long, since it first searches the whole compiler for exports.
    ts = createRequire(import.meta.url)("typescript");
} catch {
    say("TypeScript is missing; run `npm install`");
    process.exit(1);
}

const prefix = [
    process.env.STRAKE_PREFIX,
    JSON.parse(fs.readFileSync("package.json", "utf8")).config?.strake,
    ...(process.env.PATH ?? "").split(path.delimiter).map((folder) => path.dirname(folder)),
].find((folder) => folder && fs.existsSync(path.join(folder, "bin/strake")));
if (!prefix) {
    say("Strake was not found; set STRAKE_PREFIX to where it is installed");
    process.exit(1);
}
const program = (name) => path.resolve(prefix, "bin", name);

/** Shows what it printed only if it fails. */
function succeeds(command, ...args) {
    const { status, error, stdout, stderr } = spawnSync(command, args, { encoding: "utf8" });
    if (error) say(`cannot run ${command}: ${error.message}`);
    else if (status !== 0) process.stderr.write(stdout + stderr);
    return status === 0;
}

/** At any depth, without hidden ones. */
const files_in = (folder) => ts.sys.readDirectory(folder, undefined, undefined, ["**/*"]).map(path.normalize);

/** Differs whenever one of the files has changed, come or gone. */
function stamp(files) {
    return files.map((file) => {
        const status = fs.statSync(file, { throwIfNoEntry: false });
        return `${file} ${status?.mtimeMs} ${status?.size}`;
    }).join("\n");
}

/** Makes scripts/ and tests/ below `folder` hold just `files`, and touches none that is the same. */
function mirror(folder, files) {
    for (const part of ["scripts", "tests"]) {
        fs.mkdirSync(path.join(folder, part), { recursive: true });
        for (const old of files_in(path.join(folder, part))) {
            if (!files.has(path.relative(folder, old))) fs.rmSync(old, { force: true });
        }
    }
    for (const [name, text] of files) {
        const file = path.join(folder, name);
        if (ts.sys.readFile(file) === text) continue;
        // Whole or not at all, since the server or another build may be reading it.
        const draft = path.join(trial, `draft-${process.pid}`);
        ts.sys.writeFile(draft, text);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.renameSync(draft, file);
    }
}

const parsed = new Map();

/** The compiled files, their syntax errors, and `check` for the errors with the types as they are now. */
function compile() {
    const errors = [];
    const project = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, {
        ...ts.sys,
        onUnRecoverableConfigFileDiagnostic: (error) => errors.push(error),
    });
    const files = new Map();
    if (!project) return { files, errors };
    const host = ts.createCompilerHost(project.options);
    const parse = host.getSourceFile;
    host.getSourceFile = (file, ...rest) => {
        const now = stamp([file, "tsconfig.json"]);
        if (parsed.get(file)?.at !== now) parsed.set(file, { at: now, source: parse(file, ...rest) });
        return parsed.get(file).source;
    };
    const built = ts.createProgram(project.fileNames, project.options, host);
    built.emit(undefined, (file, text) => files.set(path.relative(compiled, file), text));
    errors.push(...project.errors, ...built.getSyntacticDiagnostics());
    return { files, errors, check: () => ts.getPreEmitDiagnostics(built) };
}

function report(errors) {
    const format = process.stderr.isTTY ? ts.formatDiagnosticsWithColorAndContext : ts.formatDiagnostics;
    process.stderr.write(format(errors, {
        getCanonicalFileName: (name) => name,
        getCurrentDirectory: process.cwd,
        getNewLine: () => "\n",
    }));
    return errors.length === 0;
}

// Scripts declare things too, so their types come from a trial load of the scripts themselves. The
// server gets only scripts that have passed the type check: at once if the old types will do.
function build_scripts(in_a_hurry) {
    let result = compile();
    if (!report(result.errors)) return false;
    if (in_a_hurry && result.check().length === 0) mirror(compiled, result.files);
    mirror(trial, result.files);
    const before = stamp([types]);
    const setting = JSON.stringify([`scripting.folder=${path.resolve(trial, "scripts")}`]);
    if (!succeeds(program("strakectl"), "types", config, types, setting)) return false;
    if (stamp([types]) !== before) result = compile();
    if (!report(result.errors) || !report(result.check())) return false;
    mirror(compiled, result.files);
    return true;
}

function build_modules() {
    if (files_in("modules").length === 0) return true;
    const is_configured = ["build/Makefile", "build/build.ninja"].some(fs.existsSync);
    return (is_configured || succeeds("cmake", "-B", "build", `-DCMAKE_PREFIX_PATH=${prefix}`)) &&
        succeeds("cmake", "--build", "build", "--target", "strake_modules");
}

const stamps = () => ({
    modules: stamp(["CMakeLists.txt", ...files_in("modules")]),
    config: stamp([config]),
    scripts: stamp(["tsconfig.json", ...["scripts", "tests", "content"].flatMap(files_in)]),
});

/** Where the server's console is to be found. */
function data_folder(options) {
    const words = options.flatMap((option) => option.split(/(?<=^--data)=/));
    if (words.includes("--data")) return words[words.indexOf("--data") + 1];
    return /^data:\s*(["']?)(.+?)\1\s*(?:\s#.*)?$/m.exec(fs.readFileSync(config, "utf8"))?.[2] ?? "data";
}

/** Scripts that would start a server may still not fit the one that runs. */
function is_turned_away(data) {
    const words = ["--data", data, "--json", "modules.reload", "scripting", "--dry-run"];
    const { stdout, stderr } = spawnSync(program("strakectl"), words, { encoding: "utf8" });
    return /"code":"bad_(modules|scripts)"/.test(stdout + stderr);
}

/** The server itself swaps modules, scripts and content when their files change. */
async function serve(built, options) {
    const server = spawn(program("strake"), ["run", config, "--watch", ...options], { stdio: "inherit" });
    server.on("exit", (code) => process.exit(code ?? 1));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => server.kill("SIGTERM"));
    process.on("exit", () => server.kill("SIGTERM"));

    const data = data_folder(options);
    let applied = built.config;
    let has_modules = true;
    for (;; await pause(look_every_ms)) {
        const now = stamps();
        if (JSON.stringify(now) === JSON.stringify(built)) continue;
        if (now.modules !== built.modules) has_modules = build_modules();
        built = now;
        const has_scripts = build_scripts(now.config === applied);
        if (now.config !== applied && succeeds(program("strakectl"), "--data", data, "config.reload")) {
            applied = now.config;
        }
        if (!has_modules || !has_scripts || now.config !== applied) {
            say("the build failed; mend it and save");
        } else if (is_turned_away(data)) {
            say("built, but the old scripts keep running; to change a signature or a type, restart");
        } else {
            say("built");
        }
    }
}

const [command, ...options] = process.argv.slice(2);
if (!["build", "test", "start"].includes(command)) {
    say("expected build, test or start");
    process.exit(2);
}
const at_first = stamps();
if (!build_modules() || !build_scripts(false)) process.exit(1);
if (command === "start") await serve(at_first, options);
if (command === "test") {
    const args = [config, path.join(compiled, "tests"), ...options];
    process.exit(spawnSync(program("strake-test"), args, { stdio: "inherit" }).status ?? 1);
}
