// A spectator's page.

import { Room, part, setText } from "./room.js";

const room = new Room(2000);

room.addEventListener("draw", () => setText(part("on-air"), room.words.air[room.isOver ? "over" : (room.state.halt ?? "live")]));
room.start();
