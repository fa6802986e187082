site_name: ipylime
exclude_docs: "*.py"
theme:
  name: readthedocs
  # Its highlighter would be fetched from a CDN.
  highlightjs: false
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_options: { warnings: false }
            merge_init_into_class: true
            show_source: false
nav:
  - index.md
  - Tasks:
      - widget.md
      - models.md
      - language-models.md
      - services.md
      - detectors.md
      - decisions.md
      - inputs.md
      - parts.md
      - counterfactuals.md
      - shapley.md
      - families.md
      - comparing.md
      - many.md
      - results.md
      - explore.md
      - saving.md
      - hosts.md
  - Teaching:
      - teachers.md
      - teaching-views.md
      - playground.md
  - Background:
      - method.md
      - from-lime.md
      - from-shap.md
      - benchmarks.md
      - development.md
  - Reference:
      - api.md
      - reference.md
