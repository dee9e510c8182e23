// The script API that is the same in every game. The generated declarations add an object of
// functions for each prefix of operations, and fill in the interfaces that are empty here.

declare namespace Strake {
    /** An entity type's name to its interface, which extends Entity with its properties. */
    interface EntityTypes {}
    /** An entity type's name to the names of its prototypes. */
    interface Prototypes {}
    /** A property's name to its values, with entities as ids. */
    interface Properties {}
    /** An operation's name to its function type. */
    interface Operations {}
    /** Likewise, as the script that provides it gets its arguments. */
    interface Bodies {}
    /** A task's name to its function type. */
    interface Tasks {}
    /** An event's name to the function type of its subscribers. */
    interface Events {}
    /** Likewise, as it is raised. */
    interface Raised {}

    type Declared<Table, Name> = Name extends keyof Table ? Table[Name] : (...args: any[]) => any;
    type ArgumentsOf<F> = F extends (...args: infer A) => any ? A : never;
    type AfterFirst<F> = F extends (first: any, ...rest: infer A) => any ? A : never;
    type ResultOf<F> = F extends (...args: any[]) => infer R ? R : never;
    type EntityOf<Type> = Type extends keyof EntityTypes ? EntityTypes[Type] : AnyEntity;
    type EntityType = keyof EntityTypes;
    type EntityLike = Entity | number;
    /** A name written out must be in the table. One that is only known to be a string may be any. */
    type Known<Table, Name> = string extends Name ? Name : Name extends keyof Table ? Name : keyof Table;

    type Prototype<Type extends keyof Prototypes = keyof Prototypes> = Prototypes[Type];
    /** A name that came from the world, and so will do for a prototype of any type. */
    type FoundPrototype = Prototype & Found;
    interface Found {
        readonly " found": true;
    }

    /** A list property's value. Its methods write to the property; it takes no `list[i] = x`. */
    interface List<T, Given = T> extends ReadonlyArray<T> {
        indexOf(item: T | Given, from?: number): number;
        push(...items: Given[]): number;
        pop(): T | undefined;
        shift(): T | undefined;
        unshift(...items: Given[]): number;
        splice(start: number, count?: number, ...items: Given[]): T[];
        sort(compare?: (a: T, b: T) => number): this;
        reverse(): this;
    }

    /** A property of type `map<K,V>`. Each call reads or writes the entity. */
    interface MapProperty<K, GivenK, V, GivenV> extends ReadonlyMapProperty<K, GivenK, V> {
        set(key: GivenK, value: GivenV): this;
        delete(key: GivenK): boolean;
        clear(): void;
    }
    /** A property of type `set<K>`, which is short for `map<K,bool>`. */
    interface SetProperty<K, GivenK> extends MapProperty<K, GivenK, boolean, boolean> {
        add(key: GivenK): this;
    }

    type Storage = "none" | "lazy" | "durable";
    type Priority = "high" | "normal" | "low";

    interface TimerOptions {
        /** Milliseconds of game time. */
        delay?: number;
        /** The operation's name by default. A timer replaces the entity's other of its key. */
        key?: string;
        /** "durable" by default. */
        storage?: Storage;
        priority?: Priority;
    }

    /** Within a job, one entity is one object. Its properties are members too. */
    interface Entity {
        readonly id: number;
        readonly type: EntityType;
        readonly proto: FoundPrototype | null;
        readonly holder: AnyEntity | null;
        readonly slot: string | null;
        readonly exists: boolean;
        /** What it holds directly, oldest arrival first. */
        children(): AnyEntity[];
        children<Type extends EntityType>(type: Type): EntityOf<Type>[];
        /** Goes back to the prototype's value or the default. */
        reset(property: keyof this): void;
        move_to(holder: EntityLike | null, slot?: string): void;
        destroy(): void;
        /** Takes a unique key. Refuses with `key_taken`. */
        claim(key: string): void;
        set_storage_root(root?: boolean): void;
        /** Calls the operation later, with this entity and then `args`. */
        schedule<Name extends keyof Operations>(
            operation: Name, when: number | TimerOptions,
            ...args: AfterFirst<Declared<Operations, Name>>): void;
        /** False if there was no such timer; likewise `wake`, which makes it due now. */
        cancel(key: string): boolean;
        wake(key: string): boolean;
        /** The game time at which a timer fires. */
        due(key: string): number | null;
    }

    /**
     * An entity whose type the declarations do not tell. It has every type's properties, and may be
     * assigned to a variable of any one type, such as `Strake.CritterEntity`.
     */
    interface AnyEntity extends Entity {}

    /** Each parameter's name and type, in order. */
    interface Params {
        [name: string]: string;
    }

    interface PropertyOptions {
        type: string;
        /** Any entity by default. */
        of?: EntityType | EntityType[];
        default?: unknown;
        audience?: "server" | "owner" | "public";
        /** "durable" by default. */
        storage?: Storage;
        min?: number;
        max?: number;
        writers?: "modules" | "players";
    }

    interface OperationOptions {
        params?: Params;
        /** "any" by default. */
        result?: string;
        help?: string;
        /** "admins" by default. For players and spectators, the first parameter is an "actor". */
        callers?: "modules" | "admins" | "moderators" | "viewers" | "players" | "spectators";
    }

    interface EventOptions {
        /** "notice" by default. */
        kind?: "hook" | "check" | "notice";
        params?: Params;
        /** For a check whose subscribers adjust its last argument: that one's type. */
        result?: string;
        help?: string;
    }

    interface SystemOptions<Type> {
        /** "world" by default, which makes one visit a period. */
        of?: Type;
        /** Milliseconds; 1000 by default. */
        period?: number;
        /** Milliseconds of work a period; 10 by default. */
        budget?: number;
        priority?: Priority;
    }

    interface Question {
        /** An operation (viewpoint, answer) that gets `{value, failure, context}`. */
        handler: keyof Operations;
        /** Of the answer; "any" by default. */
        type?: string;
        /** Milliseconds; 30000 by default. */
        patience?: number;
        context?: unknown;
    }

    interface Api {
        // At the top level of a script.

        type(name: string, options?: { owns_lock?: boolean }): void;
        property(name: string, options: PropertyOptions): void;
        operation<Name extends string>(
            name: Name, options: OperationOptions, body: Declared<Bodies, Name>): void;
        /** An operation for `entity.schedule`. Its parameters are `{entity: "entity"}` by default. */
        timer<Name extends string>(name: Name, body: Declared<Bodies, Name>): void;
        timer<Name extends string>(
            name: Name, options: { params?: Params; help?: string },
            body: Declared<Bodies, Name>): void;
        system<Type extends EntityType = "world">(
            name: string, options: SystemOptions<Type>,
            visit: (entity: EntityOf<Type>) => void): void;
        event(name: string, options?: EventOptions): void;
        on<Name extends keyof Events>(event: Name, subscriber: Events[Name]): void;
        /** Lower priorities run first. An optional event need not be declared yet. */
        on<Name extends keyof Events>(
            event: Name, options: { priority?: number; optional?: boolean },
            subscriber: Events[Name]): void;
        on<Name extends string>(
            event: Name, options: { priority?: number; optional: true },
            subscriber: Declared<Events, Name>): void;

        // In a job.

        readonly world: EntityOf<"world">;
        /** Null if there is none. */
        entity(id: number): AnyEntity | null;
        /** Committed entities in id order. Each may be gone when it is touched. */
        list<Type extends EntityType>(type: Type, after?: EntityLike, limit?: number):
            EntityOf<Type>[];
        create<Type extends EntityType>(
            type: Type, proto?: Prototype<Type> | FoundPrototype | null, holder?: EntityLike | null,
            slot?: string): EntityOf<Type>;
        /** A prototype's value of a property. */
        inherited(type: EntityType, proto: Prototype, property: keyof Properties): any;
        /** Who has claimed a unique key. */
        lookup(key: string): AnyEntity | null;
        release(key: string): void;
        /** Game time in milliseconds, as `Date.now()`. It stands still during a job. */
        now(): number;
        /** A whole number; both ends are included. */
        random(low: number, high: number): number;
        /** Whether an operation of this name exists now. */
        has(operation: string): boolean;

        call<Name extends string>(
            operation: Known<Operations, Name>, ...args: ArgumentsOf<Declared<Operations, Name>>):
            ResultOf<Declared<Operations, Name>>;
        /** Runs an operation as a job of its own after this one commits. */
        post<Name extends keyof Operations>(operation: Name, ...args: ArgumentsOf<Operations[Name]>):
            void;
        /** Starts a task when this job commits. Nobody gets its result. */
        start<Name extends keyof Tasks>(task: Name, ...args: ArgumentsOf<Tasks[Name]>): void;
        /** A check with a result returns its last argument as the subscribers left it. */
        raise<Name extends keyof Raised>(event: Name, ...args: ArgumentsOf<Raised[Name]>):
            ResultOf<Raised[Name]>;
        /** Calls a player's client. False if it is not connected. */
        tell(viewpoint: EntityLike, operation: string, ...args: unknown[]): boolean;
        ask(viewpoint: EntityLike, operation: string, question: Question, ...args: unknown[]): boolean;
    }
}

declare const strake: Strake.Api;
