"""An explanation as text, HTML, a figure or JSON."""
