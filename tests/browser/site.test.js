// What only the static site does. CARDSHARP_SITE names a built one, and CARDSHARP the binary.

import "./site/loading.js";
import "./site/offline.js";
import "./site/storage.js";
import "./site/workers.js";
import "./site/records.js";
import "./site/same-engine.js";
