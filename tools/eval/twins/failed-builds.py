set_badge(len([build for build in builds if build["failed"]]))
