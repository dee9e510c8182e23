// What the server's scripts and the client's have in common.

declare namespace Strake {
    /** `[x, y]` */
    interface Cell extends ReadonlyArray<number> {
        readonly x: number;
        readonly y: number;
        equals(other: CellLike): boolean;
    }
    type CellLike = readonly number[] | { readonly x: number; readonly y: number };

    /** A map or set that the script cannot change. Keys ascend. */
    interface ReadonlyMapProperty<K, GivenK, V> {
        readonly size: number;
        get(key: GivenK): V | undefined;
        has(key: GivenK): boolean;
        keys(): K[];
        values(): V[];
        forEach(visit: (value: V, key: K) => void): void;
    }
}

/** Ends the call and tells the caller. On the server, the call is undone. */
declare function refuse(code: string, message: string): never;

/** What `refuse` and a refused call throw. */
declare class Refusal extends Error {
    constructor(code: string, message: string);
    readonly code: string;
}

/** Writes to the log at once, so on the server a job that is run again writes again. */
declare const console: {
    debug(...pieces: unknown[]): void;
    log(...pieces: unknown[]): void;
    info(...pieces: unknown[]): void;
    warn(...pieces: unknown[]): void;
    error(...pieces: unknown[]): void;
};

/** A `.js` or `.json` file of the scripts' folder, by a path that starts with `./` or `../`. */
declare function require(path: string): any;

// What scripts and tests have beyond ES5.

interface ReadonlyArray<T> {
    find(test: (item: T, index: number) => unknown): T | undefined;
    findIndex(test: (item: T, index: number) => unknown): number;
    includes(item: T): boolean;
}
interface Array<T> {
    find(test: (item: T, index: number) => unknown): T | undefined;
    findIndex(test: (item: T, index: number) => unknown): number;
    includes(item: T): boolean;
}
interface String {
    includes(part: string, from?: number): boolean;
    startsWith(part: string, from?: number): boolean;
    endsWith(part: string, end?: number): boolean;
    repeat(times: number): string;
    padStart(length: number, fill?: string): string;
    padEnd(length: number, fill?: string): string;
}
interface ObjectConstructor {
    assign<T extends {}, Source>(target: T, source: Source): T & Source;
    values<T>(object: { readonly [key: string]: T }): T[];
    entries<T>(object: { readonly [key: string]: T }): [string, T][];
}
interface Math {
    trunc(x: number): number;
    sign(x: number): number;
    hypot(...sides: number[]): number;
}
interface NumberConstructor {
    isInteger(value: unknown): boolean;
}
