"""The charts that `plot` can draw: of the residuals, of the fitted surface, and of the theory."""
