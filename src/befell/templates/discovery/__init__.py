"""ExDisco (Yangarber et al., 2000): patterns and relevant documents, grown from seeds."""
