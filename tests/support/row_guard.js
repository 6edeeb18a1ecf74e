// Lets a click through only to the row that it is meant for, and only while the view is at rest.
// A redraw moves rows, hands their elements to other rows, and drops their commands meanwhile.
(sidebar, label) => {
  const REST_MS = 400;
  if (!window.aim) {
    const aim = (window.aim = { stirred: performance.now() });
    const rows = () => [...sidebar.querySelectorAll(".monaco-list-row")];
    const isBusy = () => sidebar.querySelector(".monaco-progress-container.active");
    const state = () => `${rows().map((row) => row.ariaLabel)} ${Boolean(isBusy())}`;
    let before = state();
    new MutationObserver(() => {
      if (state() !== before) aim.stirred = performance.now();
      before = state();
    }).observe(sidebar, { subtree: true, childList: true, attributes: true });
    aim.isAtRest = () => !isBusy() && performance.now() - aim.stirred > REST_MS;

    const guard = (event) => {
      if (aim.label === undefined) return;
      const name = event.target.closest(".monaco-list-row")?.querySelector(".label-name");
      if (name?.textContent === aim.label && aim.isAtRest()) {
        if (["click", "contextmenu"].includes(event.type)) aim.label = undefined;
        return;
      }
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of ["pointerdown", "mousedown", "mouseup", "click", "dblclick", "contextmenu"]) {
      window.addEventListener(type, guard, true);
    }
  }
  window.aim.label = label;
};
