"""The one forecast model, and the questions that it answers. docs/forecasts.md has the method."""

from rating.forecast.fitting import fit_forecast
from rating.forecast.model import Chances, Forecast

__all__ = ["Chances", "Forecast", "fit_forecast"]
