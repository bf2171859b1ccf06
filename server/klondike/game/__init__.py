"""What is stored and what it means: events, the state that they fold into, and what may be shown. Pure."""
