"""Pictures of what each preset fields."""
