// Opening the page: show the saved state, and take up where the GM left off.

change({});
fit();
if (!location.hash && currentEntry()) location.replace(`#${state.current}`);
follow();
reveal(currentSpot());

new ResizeObserver(() => {
  if (!view.clientWidth) return;
  if (fitted) fit();
  else if (currentEntry()) reveal(currentSpot());
}).observe(view);
