"""Finding a model server, and speaking to it: Ollama, or one with OpenAI's API."""
