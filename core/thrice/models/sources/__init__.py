"""Where Ollama and its models come from: downloads, pulls and imports."""
