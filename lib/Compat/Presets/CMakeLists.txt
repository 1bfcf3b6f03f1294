target_sources(tbCompat PRIVATE
)
