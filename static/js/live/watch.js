// A spectator's page.

import { Room } from "./room.js";

new Room(2000).start();
