// The teacher's index, a page of source, or the feedback for a submission without games.

import { startTheme } from "../theme.js";
import { startSorting } from "./sort.js";

startTheme();
startSorting();
