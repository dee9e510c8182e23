// What a script test imports. A test stands outside the world, as the console and clients do, so to
// it an entity is an id.

declare namespace Strake {
    /** Operations, and the console's tasks. */
    interface GameCalls {}
    /** What players and clients may call, without the first parameter. */
    interface PlayerCalls {}
}

declare module "strake/test" {
    type Name<Table> = keyof Table & string;
    type Got<Property extends keyof Strake.Properties> = Strake.Properties[Property]["got"];

    /** A new world of the game's config. Its clock moves only in `advance`. */
    export interface Game {
        /** Logs a player in: to the account of this name, which is made if need be, or as a guest. */
        join(name?: string): Player;
        /** Calls an operation in a job of its own, or a task. */
        call<N extends Name<Strake.GameCalls>>(
            name: N, ...args: Strake.ArgumentsOf<Strake.GameCalls[N]>):
            Strake.ResultOf<Strake.GameCalls[N]>;
        /** The oldest entity of a prototype. Throws if there is none. */
        find(proto: Strake.Prototype): number;
        get<P extends Name<Strake.Properties>>(entity: number, property: P): Got<P>;
        set<P extends Name<Strake.Properties>>(
            entity: number, property: P, value: Strake.Properties[P]["given"]): void;
        /** Moves game time on, and runs each timer when it is due. */
        advance(milliseconds: number): void;
        /** Swaps a module; "scripting" by default. */
        reload(module?: string): void;
        /** A clean shutdown and a new start. Players are dropped, and may `resume`. */
        restart(): void;
        /** The faults since the last call. Any that a test leaves here fail it. */
        faults(): string[];
        /** All that the server has logged. */
        log(): string;
    }

    export interface Player {
        /** Its critter. */
        readonly id: number;
        call<N extends Name<Strake.PlayerCalls>>(
            name: N, ...args: Strake.ArgumentsOf<Strake.PlayerCalls[N]>):
            Strake.ResultOf<Strake.PlayerCalls[N]>;
        /** A value as its client has it, of its own critter by default; null if it was not sent. */
        get<P extends Name<Strake.Properties>>(property: P, entity?: number): Got<P> | null;
        sees(entity: number): boolean;
        /** Teleports its critter onto the entity's cell, or the nearest that is free. */
        stand_by(entity: number): void;
        /** What `strake.tell` and `strake.ask` have sent since the last call. */
        told(): { operation: string; args: any[]; question: number }[];
        /** Likewise for `replication.show`. */
        shown(): { entity: number; event: string; data: any }[];
        answer(question: number, value: unknown): void;
        decline(question: number): void;
        /** Loses the connection, comes back, or leaves for good. */
        drop(): void;
        resume(): void;
        quit(): void;
    }

    export function test(name: string, body: (game: Game) => void): void;
    /** Compares arrays and objects by their contents. */
    export function equal<T>(actual: T, expected: Expected<T>): void;
    export function ok(condition: unknown, message?: string): asserts condition;
    /** Fails unless `body` is refused with this code. */
    export function refused(code: string, body: () => unknown): void;

    type Expected<T> = T extends Strake.Cell ? readonly number[]
        : T extends object ? { readonly [Key in keyof T]: Expected<T[Key]> }
        : T;
    export {};
}
