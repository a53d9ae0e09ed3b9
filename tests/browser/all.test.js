// Gathered in one process, so that Chromium starts once.

import "./cases/engine.js";
import "./cases/own-cards.js";
import "./cases/people.js";
import "./cases/referee.js";
import "./cases/deck.js";
