// Appended to a report by .ci/page. It uses the page as a reader would, and leaves its verdict on the body.
(() => {
  const one = (selector) => document.querySelector(selector);
  const piles = (figure) => [...one(figure).querySelectorAll(".column")].map((pile) => pile.firstChild.data).join(" ");
  const wrong = [];
  const check = (name, holds) => holds || wrong.push(name);

  check("opens at the fault", one("#played").classList.contains("faulty") && one("#next").disabled);
  check("shows a winning move", !one("#better").hidden && piles("#better") !== piles("#played"));
  const fault = piles("#played");
  one("#first").click();
  check("goes to the start", piles("#played") === "1 2 2" && one("#better").hidden);
  one("#next").click();
  check("steps forward", one("#counter").textContent.startsWith("step 1 ") && piles("#played") !== "1 2 2");
  document.dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
  check("follows the keyboard", piles("#played") === fault);
  check("shows markup as text", document.body.innerText.includes('document.title = "owned"'));
  check("obeys no markup", document.title !== "owned" && !one("img") && document.scripts.length === 2);
  document.body.dataset.result = wrong.length > 0 ? `fails: ${wrong}` : "all hold";
})();
