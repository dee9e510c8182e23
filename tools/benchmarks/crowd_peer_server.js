// node crowd_peer_server.js CLIENTS REACH: the crowd benchmarks on Colyseus. Prints its port.
"use strict";
const { Room, Server } = require("@colyseus/core");
const { Encoder, MapSchema, StateView, schema } = require("@colyseus/schema");
const { WebSocketTransport } = require("@colyseus/ws-transport");

const [clients, reach] = process.argv.slice(2).map(Number);
const MOVE = 0;
const COORDINATES = 128;
// Without views Colyseus encodes each patch once for all, which is its fastest way.
const usesViews = reach < clients - 1;

// Room for all clients' patches, so that the buffer never has to grow.
Encoder.BUFFER_SIZE = 1 << 20;

const Player = schema({ x: "uint8", y: "uint8" });
const State = schema({ players: usesViews ? { map: Player, view: true } : { map: Player } });

const isCoordinate = (value) => Number.isInteger(value) && value >= 0 && value < COORDINATES;

class Crowd extends Room {
    seats = [];

    onCreate() {
        this.state = new State({ players: new MapSchema() });
        this.patchRate = 50;
        this.onMessage(MOVE, (client, [x, y]) => {
            if (!isCoordinate(x) || !isCoordinate(y)) return;
            client.userData.x = x;
            client.userData.y = y;
        });
    }

    onJoin(client) {
        // No coordinate, so that the first move changes both.
        client.userData = new Player({ x: COORDINATES, y: COORDINATES });
        this.state.players.set(client.sessionId, client.userData);
        this.seats.push(client);
        if (!usesViews) return;
        client.view = new StateView();
        for (const neighbour of this.seats.slice(-reach - 1)) {
            client.view.add(neighbour.userData);
            if (neighbour !== client) neighbour.view.add(client.userData);
        }
    }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("crowd", Crowd);
server.listen(0, "127.0.0.1").then(() => console.log("ready", transport.server.address().port));
