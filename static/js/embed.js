import { mountPlayer } from "./player/mount.js";

mountPlayer(document.querySelector(".embed"));
