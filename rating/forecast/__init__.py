"""The one forecast model, and the questions that it answers. docs/forecasts.md has the method."""
