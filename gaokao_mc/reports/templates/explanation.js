// Lights up an option's evidence in the passage beside it, until another option is chosen.
function light(event) {
  const option = event.target.closest?.(".option[data-evidence]");
  if (!option || (event.type === "pointermove" && (event.pointerType === "touch" || option.matches(".current")))) return;
  for (const element of document.querySelectorAll(".current, .lit")) element.classList.remove("current", "lit");
  option.classList.add("current");
  const passage = option.closest(".reading").querySelector(".passage");
  const ranges = option.dataset.evidence.trim().split(" ").map((range) => range.split("-").map(Number));
  const lit = [...passage.querySelectorAll("[data-at]")].filter((piece) =>
    ranges.some(([start, end]) => start <= piece.dataset.at && piece.dataset.at < end),
  );
  for (const piece of lit) piece.classList.add("lit");
  if (lit.length) reveal(passage, lit[0].getBoundingClientRect().top, lit.at(-1).getBoundingClientRect().bottom);
}

// Scrolls the passage, never the page, so the option stays under the pointer.
function reveal(passage, top, bottom) {
  const box = passage.getBoundingClientRect();
  const [upper, lower] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  if (top >= upper && bottom <= lower) return;
  // The passage's end may lie below the window; room after it lets its last lines scroll into view.
  passage.style.height = `${box.height}px`;
  passage.style.setProperty("--room", `${box.bottom - lower}px`);
  const margin = Math.max((lower - upper - (bottom - top)) / 2, 12);
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  passage.scrollBy({ top: top - upper - margin, behavior });
}

for (const type of ["pointermove", "focusin", "click"]) document.addEventListener(type, light);
