// The page before and after an attempt. It follows the attempt's opening, or its reopening, and
// sends what this browser could not send in time, so that it is at least kept.

import { Saving } from "./saving.js";

const { save, attempt, opensIn } = document.getElementById("cover").dataset;
const LONGEST_TIMER = 2 ** 30;

if (opensIn) setTimeout(() => location.reload(), Math.min(opensIn * 1000, LONGEST_TIMER) + 2000 * Math.random());
if (attempt) {
  new Saving(save, { attempt: Number(attempt) }, ({ standing, refused }) => {
    if (standing.over === false || refused.length) location.reload();
  });
}
