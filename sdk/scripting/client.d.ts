// The API of the graphical client's scripts. It takes the place of the server's declarations, so
// the two kinds of script are separate TypeScript projects.

/// <reference path="common.d.ts" />

declare namespace Strake {
    /** What the client knows of an entity. One entity is one object. */
    interface Entity {
        readonly id: number;
        /** Whether it is in view. Of one that is not, only `id` can be read besides. */
        readonly exists: boolean;
        readonly type: string;
        readonly proto: string | null;
        readonly holder: Entity | null;
        readonly slot: string | null;
        /** What it holds directly and is in view, in id order. */
        children(type?: string): Entity[];
        /** By a full or a short name. A map or a set is a ReadonlyMapProperty. */
        readonly [property: string]: any;
    }
    type EntityLike = Entity | number;
    type Place = EntityLike | CellLike;

    /** On the screen, in the interface's units, like all lengths. */
    interface Point {
        x: number;
        y: number;
    }
    interface Box extends Point {
        width: number;
        height: number;
    }

    /**
     * `#rgb`, `#rrggbb` or `#rrggbbaa`; a name that colour tags take; or the theme's `ink`, `muted`,
     * `accent`, `good`, `bad`, `info`, `surface`, `well` or `edge`.
     */
    type Color = string;
    /** Never read for tags, so it may hold what players have typed. */
    type Text = string | number | { readonly text: Text; readonly color?: Color } | readonly Text[];
    /** `String(text)` gives it without its colours. */
    type RichText = readonly { readonly text: string; readonly color?: Color }[];
    type Style = "body" | "strong" | "small" | "heading" | {
        /** 14 by default; from 4 to 128. */
        size?: number;
        color?: Color;
        bold?: boolean;
        align?: "left" | "centre" | "right";
        /** The width to which lines are broken. */
        wrap?: number;
        /** The width at which a line is cut short. */
        clip?: number;
        outline?: Color;
    };

    type Button = "left" | "middle" | "right";
    interface Modifiers {
        shift?: boolean;
        ctrl?: boolean;
        alt?: boolean;
    }
    interface InputEvent extends Required<Modifiers> {
        kind: "key_down" | "key_up" | "text" | "mouse_move" | "mouse_down" | "mouse_up" | "wheel" |
            "resized" | "focus_lost";
        /** In lower case: the character on the key, or a name such as `escape`, `up` or `f1`. */
        key: string;
        text: string;
        /** The pointer, for the mouse and its wheel. */
        at: Point;
        button: Button;
        /** Notches away from the player. */
        wheel: number;
        repeat: boolean;
    }

    type State = "connecting" | "online" | "resuming" | "ended";
    type Gate = "connected" | "authenticated" | "character_locked" | "spawned" | "view_sent" | "ready";

    /** An event's name to the function type of its subscribers. */
    interface Events {
        /** All files have run: at a login, before the world has come, or after a new release. */
        "client.started": () => void;
        /** With the milliseconds since the last. */
        "client.frame": (elapsed: number) => void;
        /** Returning true consumes it, unless it is a release, `resized` or `focus_lost`. */
        "client.input": (event: InputEvent) => boolean | void;
        "client.connection": (state: State, gate: Gate | null) => void;
        "client.map_loaded": (map: Entity) => void;

        "draw.ground": () => void;
        "draw.light": () => void;
        "draw.sprites": () => void;
        "draw.labels": () => void;
        /** `free` is the room down the right of the screen. What is cut off it is kept from others. */
        "draw.interface": (free: Box) => void;
        "draw.overlay": () => void;

        "entity.appeared": (entity: Entity) => void;
        /** If one element of a map or set has changed, `key` says which and `before` is its value. */
        "entity.changed": (entity: Entity, property: string, before: any, key: any) => void;
        "entity.moved": (entity: Entity, old_holder: Entity | null, old_slot: string | null) => void;
        /** Its last state can be read during this call. */
        "entity.disappeared": (entity: Entity) => void;
        /** From the server's `replication.show`. */
        "entity.happened": (entity: Entity, name: string, data: any) => void;
    }

    interface Answer {
        /** With entities as ids. Null after a failure. */
        value: any;
        /** The refusal's code; otherwise empty. */
        failure: string;
        message: string;
        /** The connection ended after the call was sent, so it may have run. */
        uncertain: boolean;
    }
    /** What a call can carry. */
    type Argument = null | undefined | boolean | number | string | Entity | Uint8Array |
        readonly Argument[] | { readonly [key: string]: Argument };

    interface OperationOptions {
        /** Each parameter's name and type, in order. Without it, entities come as ids. */
        params?: { [name: string]: string };
        /** "any" by default. */
        result?: string;
    }
    /** Each is false if the question has been settled, its connection has ended, or none was asked. */
    interface Question {
        answer(value: Argument): boolean;
        decline(): boolean;
    }

    interface OfferOptions {
        /** Asked whenever an entity is pointed at. Null if there is no such offer for it. */
        label(entity: Entity): Text | null | undefined | false;
        /** The critter first walks to within so many steps; 1 by default. */
        reach?: number;
        /** False to act from wherever it stands. */
        approach?: boolean;
        /** False to keep it to the menu. Otherwise a click chooses the first offer. */
        by_default?: boolean;
    }

    interface Api {
        on<Name extends keyof Events>(event: Name, subscriber: Events[Name]): void;
        /** Lower priorities run first. */
        on<Name extends keyof Events>(
            event: Name, options: { priority?: number }, subscriber: Events[Name]): void;
        /** For the server's `tell` and `ask`. The result is the answer, and `refuse` declines. */
        operation(name: string, body: (...args: any[]) => Argument | void): void;
        operation(
            name: string, options: OperationOptions & { deferred: true },
            body: (question: Question, ...args: any[]) => void): void;
        operation(name: string, options: OperationOptions, body: (...args: any[]) => Argument | void):
            void;
        offer(name: string, options: OfferOptions, act: (entity: Entity) => void): void;

        /** The viewpoint: the player's critter, or a spectator. */
        readonly self: Entity | null;
        readonly map: Entity | null;
        readonly world: Entity | null;
        /** Null if it is not in view. */
        entity(id: number): Entity | null;
        /** Those in view, in id order. */
        list(type: string): Entity[];
        /** Game time in milliseconds, as `Date.now()`. It stands still during a frame. */
        now(): number;
        /** A whole number; both ends are included. */
        random(low: number, high: number): number;

        /** Without the actor. A function at the end gets the answer. */
        call(operation: string, ...args: [...Argument[], (answer: Answer) => void]): void;
        /** The interface shows a refusal. */
        call(operation: string, ...args: Argument[]): void;
        /** In a later frame, at the earliest the next. A key replaces the other callback of that key. */
        schedule(callback: () => void, delay?: number | { delay?: number; key?: string }): void;
        /** False if there was no such callback. */
        cancel(key: string): boolean;
    }

    interface Touch {
        hovered: boolean;
        held: boolean;
        clicked: boolean;
        double_clicked: boolean;
        right_clicked: boolean;
    }
    /** A widget's name, an entity, a cell as `[x, y]`, or a point. */
    type Target = string | EntityLike | readonly number[] | Point;
}

declare const strake: Strake.Api;

/** But for `screen` and `measure`, these are for subscribers of the `draw.` events. */
declare const draw: {
    screen(): Strake.Box;
    measure(text: Strake.Text, style?: Strake.Style): Strake.Box;
    /** `at` is at the top of the first line. Returns that point with the text's size. */
    text(text: Strake.Text, at: Strake.Point, style?: Strake.Style): Strake.Box;
    rect(box: Strake.Box, color?: Strake.Color): void;
    outline(box: Strake.Box, color?: Strake.Color, width?: number): void;
    line(from: Strake.Point, to: Strake.Point, color?: Strake.Color, width?: number): void;
    /** With a width, a ring. */
    ellipse(box: Strake.Box, color?: Strake.Color, width?: number): void;
    /** An image among the game's files, or a `part` of it in pixels, stretched over the box. */
    image(path: string, box: Strake.Box, options?: { part?: Strake.Box; tint?: Strake.Color }): void;
    /** Of a prototype or an entity, as large as fits. */
    icon(of: string | Strake.Entity, box: Strake.Box, tint?: Strake.Color): void;
};

/** Widgets are for `draw.interface` and `draw.overlay`. Each has a name, unique on the screen. */
declare const ui: {
    /** The theme's measures: within a panel's edge, between neighbours, and a button's height. */
    readonly padding: number;
    readonly gap: number;
    readonly control: number;

    /** It keeps the pointer from what is under it. Returns the room inside. */
    panel(box: Strake.Box): Strake.Box;
    /** With a title and the button `NAME.close`. Null when that has been clicked. */
    window(name: string, box: Strake.Box, title: Strake.Text): Strake.Box | null;
    label(box: Strake.Box, text: Strake.Text, style?: Strake.Style): void;
    /** Wrapped, and cut off the top of `rest`. */
    paragraph(rest: Strake.Box, text: Strake.Text, style?: Strake.Style, gap?: number): void;
    /** True if it was clicked. */
    button(name: string, box: Strake.Box, text: Strake.Text, options?: {
        primary?: boolean; enabled?: boolean; selected?: boolean; tooltip?: Strake.Text;
    }): boolean;
    /** Pass the `text` that it returns in the next frame. */
    field(name: string, box: Strake.Box, text: string, options?: {
        placeholder?: Strake.Text; secret?: boolean; max_bytes?: number;
    }): { text: string; changed: boolean; submitted: boolean };
    bar(box: Strake.Box, share: number, color?: Strake.Color, text?: Strake.Text): void;
    slot(name: string, box: Strake.Box, options?: { selected?: boolean }): Strake.Touch;
    row(name: string, box: Strake.Box, options?: { selected?: boolean }): Strake.Touch;
    /** Draws nothing. */
    touch(name: string, box: Strake.Box): Strake.Touch;
    /** It scrolls, and calls `each` for the rows that show. */
    list(name: string, box: Strake.Box, count: number, row_height: number,
         each: (index: number, row: Strake.Box) => void): void;
    tooltip(title: Strake.Text, detail?: Strake.Text): void;

    // At any time.

    /** Each returns the piece, and leaves in `rest` what lies beyond it and the gap. */
    cut_top(rest: Strake.Box, size: number, gap?: number): Strake.Box;
    cut_bottom(rest: Strake.Box, size: number, gap?: number): Strake.Box;
    cut_left(rest: Strake.Box, size: number, gap?: number): Strake.Box;
    cut_right(rest: Strake.Box, size: number, gap?: number): Strake.Box;
    centred(within: Strake.Box, width: number, height: number): Strake.Box;
    /** Gives a field the keyboard; "" takes it away. */
    focus(name: string): void;
    notice(text: Strake.Text, color?: Strake.Color): void;
    /** Shows the answer's failure, if it has one, and says whether it had. */
    refused(answer: Strake.Answer): boolean;
    /** One of the interface's own panels. False if the game has no such panel. */
    show(panel: string, open?: boolean): boolean;
    showing(panel: string): boolean;
    /** Where the last frame showed a widget, be it a script's or the interface's. */
    find(name: string): Strake.Box | null;
    /** The texts of the last frame's widgets, a line each. */
    transcript(): string;
};

/** Null stands for what is not on the map. */
declare const view: {
    cell_of(entity: Strake.EntityLike): Strake.Cell | null;
    /** In steps. */
    distance(from: Strake.Place, to: Strake.Place): number | null;
    /** An entity's feet, or a cell's middle. */
    screen_of(place: Strake.Place): Strake.Point | null;
    bounds_of(entity: Strake.EntityLike): Strake.Box | null;
    hit(at: Strake.Point): { cell: Strake.Cell | null; entity: Strake.Entity | null };
    /** A speech bubble. */
    say(speaker: Strake.EntityLike, text: Strake.Text): void;
    float_text(over: Strake.EntityLike, text: Strake.Text, color?: Strake.Color): void;
    /** Particles, by their name in the game's art. */
    burst(effect: string, at: Strake.Place): void;
};

declare const sounds: {
    /** From a place, it is heard as the player's critter would hear it. */
    play(sound: string, from?: Strake.Place): void;
    has(sound: string): boolean;
};

/** Tags and `{names}` are read in texts, fallbacks and markup, but never in keys or values. */
declare const texts: {
    /** The language pack's text, or else the fallback, or else the key. */
    get(key: string, values?: { [name: string]: Strake.Text } | null, fallback?: string):
        Strake.RichText;
    has(key: string): boolean;
    name_of(prototype: string): Strake.RichText;
    markup(markup: string, values?: { [name: string]: Strake.Text }): Strake.RichText;
};

/** The next frame handles these as the player's. Those with a target are false if it is not shown. */
declare const input: {
    click(target: Strake.Target, options?: Strake.Modifiers & { button?: Strake.Button }): boolean;
    move(target: Strake.Target): boolean;
    wheel(target: Strake.Target, notches: number): boolean;
    /** Down and up. Ctrl+V is an error, since the clipboard is the player's. */
    press(key: string, modifiers?: Strake.Modifiers): void;
    type(text: string): void;
    send(event: Pick<Strake.InputEvent, "kind"> & Partial<Strake.InputEvent>): void;
};
