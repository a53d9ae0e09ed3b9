// Gathered in one process, so that Chromium starts once.

import "./cases/engine.js";
import "./cases/own-cards.js";
import "./cases/people.js";
import "./cases/referee.js";
import "./cases/setup.js";
import "./cases/deck.js";
import "./cases/one-screen.js";
import "./cases/any-game.js";
import "./cases/devices.js";
import "./cases/first-game.js";
import "./cases/learn.js";
import "./cases/progress.js";
