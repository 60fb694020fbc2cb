// Makes the report a page of feedback. servt has put the student's sections before the others.

import { byId, html } from "../dom.js";
import { diagnosisOf, feedbackTitle, subject } from "./data.js";
import { drawDiagnosis } from "./diagnosis.js";

const TOURNAMENT_PARTS = "#totals, #standings, #crosstable, main > .columns";

export function showFeedback() {
  document.title = `${feedbackTitle}: feedback`;
  document.querySelector(".kicker").textContent = "Feedback";
  byId("title").textContent = feedbackTitle;
  document.querySelectorAll(TOURNAMENT_PARTS).forEach((part) => part.remove());
  const diagnosis = diagnosisOf(subject);
  if (diagnosis?.moves > 0) {
    (byId("faults") ?? byId("results")).after(
      html(
        "section",
        { id: "diagnosis", tabindex: -1 },
        html("h2", {}, "Diagnosis"),
        drawDiagnosis(subject, diagnosis),
      ),
    );
  }
  const links = [...document.querySelectorAll("main > section")].map(({ id }) =>
    html("a", { href: `#${id}`, "data-section": id }, byId(id).querySelector("h2").textContent),
  );
  document.querySelector("nav").replaceChildren(...links);
}
