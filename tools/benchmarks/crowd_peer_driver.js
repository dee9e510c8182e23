// node crowd_peer_driver.js PORT CLIENTS REACH WARM_UP SECONDS: the players of the crowd benchmarks
// on Colyseus. suite/crowd.py says what a driver does and prints. It reads patches itself, because
// a thousand copies of the client library would take the cores from the server.
"use strict";
const { once } = require("node:events");
const { setImmediate: readSockets, setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");

const [port, clients, reach, warmUp, seconds] = process.argv.slice(2).map(Number);
const [JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH] = [10, 13, 14, 15];
const SWITCH_TO_STRUCTURE = 255;
const MOVE = 0;
const COORDINATES = 128;
const PERIOD_MS = 200;
const PATIENCE_MS = 120_000;
const QUIET_MS = 1000;
// As in crowd_driver.cpp.
const TURN_STRIDE = 383;

const nothing = new Int32Array(new SharedArrayBuffer(4));
const players = [];
let sent = 0;
let updates = 0;

function positionOf(player, round) {
    const row = Math.floor(player / COORDINATES);
    return [(player + round) % COORDINATES, (3 * round + row) % COORDINATES];
}

const digestOf = (x, y) => x * COORDINATES + y;

// While nobody joins, a patch is only this, repeated: a switch, a reference, and two fields.
function readPatch(bytes, latest) {
    for (let at = 1; at < bytes.length; ) {
        if (bytes[at++] !== SWITCH_TO_STRUCTURE) throw new Error("a patch has an unknown form");
        let reference = bytes[at++];
        if (reference >= 0x80) {
            const size = 1 << (reference - 0xcc);
            reference = bytes.readUIntLE(at, size);
            at += size;
        }
        if (at === bytes.length || bytes[at] === SWITCH_TO_STRUCTURE) continue;
        latest.set(reference, digestOf(bytes[at + 1], bytes[at + 3]));
        at += 4;
        ++updates;
    }
}

async function join() {
    const answer = await fetch(`http://127.0.0.1:${port}/matchmake/joinOrCreate/crowd`, {
        method: "POST",
        body: "{}",
    });
    const { room, sessionId } = await answer.json();
    const path = `${room.processId}/${room.roomId}?sessionId=${sessionId}`;
    const player = { socket: new WebSocket(`ws://127.0.0.1:${port}/${path}`), latest: new Map() };
    player.socket.on("upgrade", (response) => (player.tcp = response.socket));
    player.socket.on("close", (code) => {
        throw new Error(`the server closed a connection with ${code}`);
    });
    player.socket.on("message", (bytes) => {
        if (bytes[0] === JOIN_ROOM) player.socket.send(Buffer.of(JOIN_ROOM));
        if (bytes[0] === ROOM_STATE) player.socket.emit("state");
        if (bytes[0] === ROOM_STATE_PATCH && sent > 0) readPatch(bytes, player.latest);
    });
    await once(player.socket, "state");
    players.push(player);
}

const bytesReceived = () => players.reduce((sum, player) => sum + player.tcp.bytesRead, 0);

async function untilQuiet() {
    for (let before = -1; before !== bytesReceived(); await sleep(QUIET_MS)) {
        before = bytesReceived();
    }
}

async function play(duration) {
    const start = performance.now();
    const first = sent;
    const turns = ((duration * 1000) / PERIOD_MS) * clients;
    while (sent - first < turns) {
        const due = Math.min(turns, ((performance.now() - start) / PERIOD_MS) * clients);
        for (; sent - first < due; ++sent) {
            const index = (sent * TURN_STRIDE) % clients;
            const position = positionOf(index, Math.floor(sent / clients));
            players[index].socket.send(Buffer.of(ROOM_DATA, MOVE, 0x92, ...position));
        }
        // Not on the sockets; crowd_driver.cpp says why.
        Atomics.wait(nothing, 0, 0, 1);
        await readSockets();
    }
}

// Colyseus may merge two moves into one update, so only the last positions must all have come.
function hasLastPositions(player, index) {
    let balance = 0;
    for (let other = Math.max(0, index - reach); other <= index + reach && other < clients; ++other) {
        balance += digestOf(...positionOf(other, sent / clients - 1));
    }
    for (const digest of player.latest.values()) balance -= digest;
    return balance === 0;
}

async function main() {
    while (players.length < clients) await join();
    await untilQuiet();
    await play(warmUp);
    console.log(updates, bytesReceived());
    await play(seconds);
    console.log(updates, bytesReceived());
    const deadline = performance.now() + PATIENCE_MS;
    while (!players.every(hasLastPositions)) {
        if (performance.now() > deadline) throw new Error("some last positions did not come");
        await sleep(100);
    }
    process.exit(0);
}

main();
