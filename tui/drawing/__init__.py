"""From a view to pictures. Nothing here touches a widget."""
